package com.vitrinaengine.identity;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.store.Json;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** The public keys as a JWKS, and the response that proves we hold them. */
public record KeyDirectory(KeyRing keys, Time time) {
    public static final String MEDIA_TYPE = "application/http-message-signatures-directory+json";

    public record Response(String body, Map<String, String> headers) {}

    public String jwks() {
        return jwks(keys.published());
    }

    /** Signs for the public URL alone: signing for whatever Host arrived would hand a proof to any mirror. */
    public Response respond(Identity identity) {
        List<SigningKey> published = keys.published();
        String body = jwks(published);
        String digest = "sha-256=:"
                + Base64.getEncoder()
                        .encodeToString(Hashing.sha256().hashString(body, UTF_8).asBytes()) + ":";
        long created = time.now().getEpochSecond() - RequestSigner.BACKDATED_SECONDS;
        long maxAge = KeyRing.CACHE_LIFETIME.toSeconds();
        StringJoiner inputs = new StringJoiner(", ");
        StringJoiner signatures = new StringJoiner(", ");
        for (int i = 0; i < published.size(); i++) {
            SigningKey key = published.get(i);
            // The proof outlives the cached copy, so that a cache never serves an expired proof.
            String parameters = "(\"@authority\";req \"content-digest\");created=" + created + ";keyid=\"" + key.id()
                    + "\";alg=\"ed25519\";expires=" + (created + 2 * maxAge)
                    + ";tag=\"http-message-signatures-directory\"";
            String base = "\"@authority\";req: " + identity.publicUrl().authority() + "\n\"content-digest\": " + digest
                    + "\n\"@signature-params\": " + parameters;
            inputs.add("binding" + i + "=" + parameters);
            signatures.add("binding" + i + "=" + key.sign(base));
        }
        return new Response(
                body,
                Map.ofEntries(
                        Map.entry("Content-Type", MEDIA_TYPE),
                        Map.entry("Cache-Control", "public, max-age=" + maxAge + ", no-transform"),
                        Map.entry("Content-Digest", digest),
                        Map.entry("Signature-Input", inputs.toString()),
                        Map.entry("Signature", signatures.toString())));
    }

    private static String jwks(List<SigningKey> published) {
        return Json.write(Map.of(
                "keys",
                published.stream()
                        .map(key -> Json.object(
                                "kty", "OKP", "crv", "Ed25519", "kid", key.id(), "x", key.x(), "use", "sig"))
                        .toList()));
    }
}

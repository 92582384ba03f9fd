package com.vitrinaengine.verify;

import static java.util.Objects.requireNonNull;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.OctetKeyPair;
import com.nimbusds.jose.jwk.RSAKey;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.store.Json;
import java.security.GeneralSecurityException;
import java.security.Signature;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.PSSParameterSpec;
import java.text.ParseException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.bouncycastle.math.ec.rfc8032.Ed25519;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** A signer's public keys, and verification by the asymmetric algorithms of RFC 9421. */
public final class KeySet {
    private final Map<String, JWK> byThumbprint = new LinkedHashMap<>();
    private final String source;

    /**
     * @param json a JWKS, or a single JWK
     * @param source where it came from, for messages
     */
    public KeySet(String json, String source) {
        this.source = source;
        JsonNode root;
        try {
            root = Json.MAPPER.readTree(json);
        } catch (JacksonException e) {
            throw InvalidInput.of("{0} is not a key set: it is not valid JSON.", source);
        }
        if (!root.path("keys").isArray() && !root.has("kty")) {
            throw InvalidInput.of("{0} is not a key set: it has no list of \"keys\".", source);
        }
        for (JsonNode entry : root.has("kty") ? List.of(root) : root.path("keys")) {
            try {
                JWK key = JWK.parse(entry.toString());
                byThumbprint.put(key.computeThumbprint().toString(), key);
            } catch (ParseException | JOSEException | RuntimeException unreadable) {
                // Passed over, as RFC 7517 asks.
            }
        }
    }

    String source() {
        return source;
    }

    Set<String> thumbprints() {
        return byThumbprint.keySet();
    }

    /** A keyid must be the thumbprint; signers that use the key's own kid instead are understood too. */
    Optional<String> find(String keyId) {
        return byThumbprint.containsKey(keyId)
                ? Optional.of(keyId)
                : byThumbprint.entrySet().stream()
                        .filter(key -> keyId.equals(key.getValue().getKeyID()))
                        .map(Map.Entry::getKey)
                        .findFirst();
    }

    /** @param algorithm the algorithm that the signature names, if any; it must be one that fits the key's type */
    boolean verifies(String thumbprint, @Nullable String algorithm, byte[] base, byte[] signature)
            throws Verification.Stop {
        JWK key = requireNonNull(byThumbprint.get(thumbprint));
        List<String> fitting = algorithms(key);
        if (fitting.isEmpty()) {
            throw Verification.unverified(
                    "The key " + thumbprint + " is of a type that RFC 9421 has no public-key algorithm for.");
        }
        if (algorithm != null && !fitting.contains(algorithm)) {
            throw Verification.invalid(
                    "The signature claims the algorithm " + Text.quote(algorithm) + ", which is not its key's.");
        }
        return (algorithm == null ? fitting : List.of(algorithm))
                .stream().anyMatch(name -> verify(key, name, base, signature));
    }

    private static List<String> algorithms(JWK key) {
        if (key instanceof OctetKeyPair pair
                && pair.getCurve().equals(Curve.Ed25519)
                && pair.getDecodedX().length == Ed25519.PUBLIC_KEY_SIZE) {
            return List.of("ed25519");
        }
        if (key instanceof ECKey curve) {
            return curve.getCurve().equals(Curve.P_256)
                    ? List.of("ecdsa-p256-sha256")
                    : curve.getCurve().equals(Curve.P_384) ? List.of("ecdsa-p384-sha384") : List.of();
        }
        return key instanceof RSAKey ? List.of("rsa-pss-sha512", "rsa-v1_5-sha256") : List.of();
    }

    private static boolean verify(JWK key, String algorithm, byte[] base, byte[] signature) {
        if (key instanceof OctetKeyPair pair) {
            return signature.length == Ed25519.SIGNATURE_SIZE
                    && Ed25519.verify(signature, 0, pair.getDecodedX(), 0, base, 0, base.length);
        }
        try {
            Signature verifier = Signature.getInstance(
                    switch (algorithm) {
                        case "rsa-pss-sha512" -> "RSASSA-PSS";
                        case "rsa-v1_5-sha256" -> "SHA256withRSA";
                        case "ecdsa-p256-sha256" -> "SHA256withECDSAinP1363Format";
                        default -> "SHA384withECDSAinP1363Format";
                    });
            if (algorithm.equals("rsa-pss-sha512")) {
                verifier.setParameter(new PSSParameterSpec("SHA-512", "MGF1", MGF1ParameterSpec.SHA512, 64, 1));
            }
            verifier.initVerify(
                    key instanceof RSAKey rsa
                            ? rsa.toPublicKey()
                            : key.toECKey().toPublicKey());
            verifier.update(base);
            return verifier.verify(signature);
        } catch (GeneralSecurityException | JOSEException malformed) {
            return false;
        }
    }
}

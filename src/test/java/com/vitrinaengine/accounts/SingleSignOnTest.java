package com.vitrinaengine.accounts;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.vitrinaengine.cli.Rig;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Site;
import java.io.IOException;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Against a provider on loopback, whose ID token each test can spoil. */
class SingleSignOnTest {
    private static final String EMAIL = "guest@site.test";

    private static RSAKey published;

    @RegisterExtension
    final Rig rig = new Rig();

    private Site provider;
    private String issuer;
    private volatile RSAKey signing;
    private volatile JWTClaimsSet claims;

    @BeforeAll
    static void makeKey() throws JOSEException {
        published = new RSAKeyGenerator(2048).generate();
    }

    @BeforeEach
    void startProvider() {
        signing = published;
        provider = rig.site();
        issuer = "http://127.0.0.1:" + provider.port();
        provider.reply = (socket, request) -> Site.body(
                        200,
                        Json.write(
                                switch (request.target()) {
                                    case "/keys" -> new JWKSet(published).toJSONObject();
                                    case "/token" ->
                                        Map.of("access_token", "a", "token_type", "Bearer", "id_token", idToken());
                                    default ->
                                        Map.of(
                                                "issuer",
                                                issuer,
                                                "authorization_endpoint",
                                                issuer + "/authorize",
                                                "token_endpoint",
                                                issuer + "/token",
                                                "jwks_uri",
                                                issuer + "/keys",
                                                "subject_types_supported",
                                                List.of("public"));
                                }),
                        "Content-Type: application/json")
                .to(socket, request);
        Person.administrator(
                rig.start("--oidc-issuer", issuer, "--oidc-client-id", "vitrina", "--oidc-client-secret", "s3cret"));
        Person.invite(rig.client, "", EMAIL, "viewer");
    }

    @Test
    void someoneWhoWasInvitedEntersAndIsKnownAgainAfterTheirAddressChanges() {
        assertThat(Person.from(rig.client, signOn(token -> token))
                        .get("/account")
                        .body())
                .contains(EMAIL);
        assertThat(provider.requests)
                .filteredOn(request -> request.target().equals("/token"))
                .singleElement()
                .satisfies(request -> assertThat(request.body()).contains("code_verifier="));

        assertThat(Person.from(rig.client, signOn(token -> token.claim("email", "new@site.test")))
                        .get("/account")
                        .body())
                .contains(EMAIL);
    }

    @Test
    void aTokenThatIsNotForThisSignOnOrVouchesForNobodyKnownIsRefused() throws JOSEException {
        List<UnaryOperator<JWTClaimsSet.Builder>> faults = List.of(
                token -> token.audience("another"),
                token -> token.issuer("https://another.test"),
                token -> token.claim("nonce", "old"),
                token -> token.expirationTime(Date.from(Instant.EPOCH)),
                token -> token.claim("email_verified", false),
                token -> token.claim("email", "stranger@site.test"));
        assertThat(faults)
                .allSatisfy(fault -> assertThat(signOn(fault).status()).isEqualTo(403));

        signing = new RSAKeyGenerator(2048).generate();
        assertThat(signOn(token -> token).status()).isEqualTo(403);
    }

    @Test
    void aCallbackThatBeganInAnotherBrowserIsRefused() {
        String state = parameter(rig.client.send("GET", "/login/sso", null), "state");

        assertThat(callBack(state, rig.client.send("GET", "/login/sso", null)).body())
                .contains("did not begin in this browser");
    }

    private Client.Answer signOn(UnaryOperator<JWTClaimsSet.Builder> change) {
        Client.Answer begun = rig.client.send("GET", "/login/sso", null);
        claims = change.apply(new JWTClaimsSet.Builder()
                        .issuer(issuer)
                        .audience("vitrina")
                        .subject("42")
                        .issueTime(Date.from(Instant.now()))
                        .expirationTime(Date.from(Instant.now().plusSeconds(300)))
                        .claim("nonce", parameter(begun, "nonce"))
                        .claim("email", EMAIL)
                        .claim("email_verified", true))
                .build();
        return callBack(parameter(begun, "state"), begun);
    }

    private Client.Answer callBack(String state, Client.Answer begun) {
        return rig.client.send(
                "GET",
                SingleSignOn.CALLBACK_PATH + "?code=c&state=" + state,
                null,
                "Cookie",
                begun.header("Set-Cookie").replaceAll(";.*", ""));
    }

    private static String parameter(Client.Answer redirect, String name) {
        return redirect.header("Location").replaceAll(".*[?&]" + name + "=([^&]+).*", "$1");
    }

    private String idToken() throws IOException {
        try {
            SignedJWT token = new SignedJWT(new JWSHeader(JWSAlgorithm.RS256), claims);
            token.sign(new RSASSASigner(signing));
            return token.serialize();
        } catch (JOSEException e) {
            throw new IOException(e);
        }
    }
}

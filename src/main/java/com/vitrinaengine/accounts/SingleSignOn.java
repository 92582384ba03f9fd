package com.vitrinaengine.accounts;

import com.google.common.base.Suppliers;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jwt.JWT;
import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.ErrorObject;
import com.nimbusds.oauth2.sdk.GeneralException;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.TokenResponse;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.http.HTTPRequestConfigurator;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponse;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponseParser;
import com.nimbusds.openid.connect.sdk.UserInfoRequest;
import com.nimbusds.openid.connect.sdk.UserInfoResponse;
import com.nimbusds.openid.connect.sdk.claims.ClaimsSet;
import com.nimbusds.openid.connect.sdk.claims.IDTokenClaimsSet;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import com.nimbusds.openid.connect.sdk.token.OIDCTokens;
import com.nimbusds.openid.connect.sdk.validators.IDTokenValidator;
import com.vitrinaengine.core.Forbidden;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.store.Randoms;
import com.vitrinaengine.store.Vault;
import java.io.IOException;
import java.net.URI;
import java.text.ParseException;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * OpenID Connect's code flow, with PKCE. State, nonce and verifier are all derived from one secret that the browser
 * keeps, so any replica can finish what another began. The provider is the operator's own, and is called directly.
 */
public final class SingleSignOn {
    public static final String CALLBACK_PATH = "/login/sso/callback";

    private static final Logger LOG = LoggerFactory.getLogger(SingleSignOn.class);
    private static final int TIMEOUT_MILLIS = 10_000;

    private final Settings settings;
    private final URI callback;
    private final Vault vault;
    private final Supplier<OIDCProviderMetadata> provider =
            Suppliers.memoizeWithExpiration(this::discover, Duration.ofHours(1));

    public record Settings(String issuer, String clientId, String clientSecret, SSLSocketFactory sockets) {
        @Override
        public String toString() {
            return issuer;
        }
    }

    /** @param subject unique across providers */
    public record Person(String subject, @Nullable String verifiedEmail) {}

    public SingleSignOn(Settings settings, String origin, Vault vault) {
        this.settings = settings;
        this.vault = vault;
        callback = URI.create(origin + CALLBACK_PATH);
    }

    /** The provider's URL to redirect the browser to. The browser keeps {@code secret} until it comes back. */
    public String begin(String secret) {
        return new AuthenticationRequest.Builder(
                        ResponseType.CODE, new Scope("openid", "email"), new ClientID(settings.clientId()), callback)
                .endpointURI(provider.get().getAuthorizationEndpointURI())
                .state(new State(vault.derive("state " + secret)))
                .nonce(nonce(secret))
                .codeChallenge(verifier(secret), CodeChallengeMethod.S256)
                .build()
                .toURI()
                .toString();
    }

    /** @param answer the parameters with which the provider sent the browser back */
    public Person finish(String secret, Function<String, String> answer) {
        String state = answer.apply("state");
        String code = answer.apply("code");
        if (secret.isEmpty() || !Randoms.digest(state).equals(Randoms.digest(vault.derive("state " + secret)))) {

            throw new Forbidden("The sign-on was cancelled, or did not begin in this browser. Try again.");
        }
        if (code.isBlank()) {
            throw failed(new GeneralException(
                    "the provider answered " + answer.apply("error") + ": " + answer.apply("error_description")));
        }
        try {
            OIDCProviderMetadata metadata = provider.get();
            ClientID client = new ClientID(settings.clientId());
            TokenRequest request = new TokenRequest.Builder(
                            metadata.getTokenEndpointURI(),
                            new ClientSecretBasic(client, new Secret(settings.clientSecret())),
                            new AuthorizationCodeGrant(new AuthorizationCode(code), callback, verifier(secret)))
                    .build();
            TokenResponse response = OIDCTokenResponseParser.parse(
                    prepare(request.toHTTPRequest()).send());
            if (!(response instanceof OIDCTokenResponse granted)) {
                ErrorObject error = response.toErrorResponse().getErrorObject();
                throw new GeneralException("the token endpoint answered " + error.getHTTPStatusCode() + ", "
                        + error.getCode() + ": " + error.getDescription());
            }
            OIDCTokens tokens = granted.getOIDCTokens();
            IDTokenClaimsSet claims =
                    validator(metadata, tokens.getIDToken()).validate(tokens.getIDToken(), nonce(secret));
            String email = verifiedEmail(claims);
            return new Person(
                    settings.issuer() + " " + Text.clean(claims.getSubject().getValue(), 255),
                    email != null ? email : verifiedEmail(userInfo(metadata, tokens, claims)));
        } catch (GeneralException | IOException | ParseException | BadJOSEException | JOSEException e) {
            throw failed(e);
        }
    }

    /** Authentik signs with the client's secret when it has no signing key. */
    private IDTokenValidator validator(OIDCProviderMetadata metadata, @Nullable JWT idToken)
            throws GeneralException, IOException, ParseException {
        ClientID client = new ClientID(settings.clientId());
        JWSAlgorithm algorithm = JWSAlgorithm.parse(
                idToken == null ? "none" : idToken.getHeader().getAlgorithm().getName());
        if (JWSAlgorithm.Family.HMAC_SHA.contains(algorithm)) {
            return new IDTokenValidator(metadata.getIssuer(), client, algorithm, new Secret(settings.clientSecret()));
        }
        if (!JWSAlgorithm.Family.SIGNATURE.contains(algorithm)) {
            throw new GeneralException("the ID token is missing, or not signed");
        }
        return new IDTokenValidator(
                metadata.getIssuer(),
                client,
                algorithm,
                JWKSet.parse(prepare(new HTTPRequest(HTTPRequest.Method.GET, metadata.getJWKSetURI()))
                        .send()
                        .getBodyAsJSONObject()));
    }

    /** Providers may leave the address out of the ID token, and Okta leaves out whether it is verified. */
    private ClaimsSet userInfo(OIDCProviderMetadata metadata, OIDCTokens tokens, IDTokenClaimsSet claims)
            throws GeneralException, IOException {
        if (metadata.getUserInfoEndpointURI() == null) {
            return claims;
        }
        UserInfoResponse response = UserInfoResponse.parse(
                prepare(new UserInfoRequest(metadata.getUserInfoEndpointURI(), tokens.getAccessToken()).toHTTPRequest())
                        .send());
        ClaimsSet info =
                response.indicatesSuccess() ? response.toSuccessResponse().getUserInfo() : null;
        return info != null && claims.getSubject().getValue().equals(info.getStringClaim("sub")) ? info : claims;
    }

    /** Entra ID has no email_verified. Its xms_edov says that the address's domain is verified as its tenant's. */
    private static @Nullable String verifiedEmail(ClaimsSet claims) {
        String email = claims.getStringClaim("email");
        boolean verified = Stream.of("email_verified", "xms_edov")
                .anyMatch(claim -> String.valueOf(claims.getClaim(claim)).matches("true|1"));
        return email != null && verified ? Accounts.parseEmail(email) : null;
    }

    private OIDCProviderMetadata discover() {
        try {
            return OIDCProviderMetadata.resolve(new Issuer(settings.issuer()), (HTTPRequestConfigurator) this::prepare);
        } catch (GeneralException | IOException e) {
            throw failed(e);
        }
    }

    private HTTPRequest prepare(HTTPRequest request) {
        request.setConnectTimeout(TIMEOUT_MILLIS);
        request.setReadTimeout(TIMEOUT_MILLIS);
        request.setFollowRedirects(false);
        request.setSSLSocketFactory(settings.sockets());
        return request;
    }

    private Nonce nonce(String secret) {
        return new Nonce(vault.derive("nonce " + secret));
    }

    private CodeVerifier verifier(String secret) {
        return new CodeVerifier(vault.derive("verifier " + secret) + vault.derive("verifier's end " + secret));
    }

    private Forbidden failed(Exception cause) {
        LOG.warn(
                "Single sign-on with {} failed: {}",
                settings.issuer(),
                Text.clean(String.valueOf(cause.getMessage()), 500));
        return new Forbidden("The sign-on failed. The server's log says why.");
    }
}

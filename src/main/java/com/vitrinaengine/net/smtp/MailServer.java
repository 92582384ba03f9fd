package com.vitrinaengine.net.smtp;

import com.vitrinaengine.core.net.Endpoint;
import org.jspecify.annotations.Nullable;

/**
 * An SMTP server, and who we are to it.
 *
 * @param certificate the fingerprint of the one certificate to trust, if any
 */
public record MailServer(
        String host,
        int port,
        Security security,
        @Nullable String certificate,
        @Nullable Login login,
        String from) {
    /** @param oauth whether the secret is an access token for XOAUTH2, rather than a password */
    public record Login(String username, String secret, boolean oauth) {
        @Override
        public String toString() {
            return username;
        }
    }

    public MailServer with(Login other) {
        return new MailServer(host, port, security, certificate, other, from);
    }

    public enum Security {
        /** Required: a server that does not offer it gets nothing. */
        STARTTLS,
        TLS,
        /** STARTTLS where the server offers it, and otherwise plain text. */
        OPPORTUNISTIC,
        NONE
    }

    /** For the opt-outs and the lookup. It is secure if TLS is required, from the start or by STARTTLS. */
    public Endpoint endpoint() {
        return new Endpoint(
                "smtp://" + this, host, port, security == Security.STARTTLS || security == Security.TLS, null);
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}

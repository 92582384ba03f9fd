package com.vitrinaengine.egress;

import com.vitrinaengine.core.net.WebUrl;
import org.jspecify.annotations.Nullable;

/** An SMTP server, and who we are to it. */
public record MailServer(
        String host,
        int port,
        Security security,
        @Nullable String username,
        @Nullable String password,
        String from) {

    public enum Security {
        /** Required: a server that does not offer it gets nothing. */
        STARTTLS,
        TLS,
        NONE
    }

    /** For opt-outs and lookups, which speak of URLs. */
    public WebUrl place() {
        return new WebUrl(security != Security.NONE, host, port, "/");
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}

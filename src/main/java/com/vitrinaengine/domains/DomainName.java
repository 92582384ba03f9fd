package com.vitrinaengine.domains;

import com.google.common.base.CharMatcher;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.net.Endpoint;
import com.vitrinaengine.core.net.RegisteredDomains;
import com.vitrinaengine.core.net.WebUrl;

/** The name of a registered domain, in lower-case ASCII. */
record DomainName(String name) {
    private static final String SCHEME = "domain:";

    static DomainName parse(String typed) {
        String text = typed.substring(typed.indexOf(':') + 1)
                .strip()
                .replaceFirst("(?i)^(https?:)?//", "")
                .replaceFirst("/$", "");
        if (text.isEmpty() || CharMatcher.anyOf("/:?#@").matchesAnyOf(text)) {
            throw new InvalidInput("Give the domain alone, with no port or path, like domain:example.com.");
        }
        String host = WebUrl.parse("https://" + text).bareHost();
        String registered = RegisteredDomains.of(host)
                .orElseThrow(() -> InvalidInput.of(
                        "{0} is not a domain that can be registered. Give one like example.com.", Text.quote(text)));
        if (!registered.equals(host) && RegisteredDomains.ofSiteOwner(host).isEmpty()) {
            throw InvalidInput.of(
                    "{0} is a host on a platform, and has no registration of its own to watch.", Text.quote(text));
        }
        if (!registered.equals(host)) {
            throw InvalidInput.of("{0} is not registered itself. Watch domain:{1}.", Text.quote(text), registered);
        }
        return new DomainName(registered);
    }

    static DomainName ofUrl(String normal) {
        return new DomainName(normal.substring(SCHEME.length()));
    }

    /** The labels after the first, such as co.uk. */
    String suffix() {
        return name.substring(name.indexOf('.') + 1);
    }

    Endpoint target() {
        return Endpoint.withoutPort(SCHEME + name, name);
    }
}

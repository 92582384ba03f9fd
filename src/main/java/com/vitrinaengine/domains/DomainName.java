package com.vitrinaengine.domains;

import com.google.common.base.CharMatcher;
import com.google.common.net.InternetDomainName;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.net.Endpoint;
import com.vitrinaengine.core.net.WebUrl;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The name of a registered domain, in lower-case ASCII. */
record DomainName(String name) {
    private static final String SCHEME = "domain:";

    /** Names under these suffixes are registered nowhere. */
    private static final Pattern SPECIAL = Pattern.compile(".*\\.(local|localhost|internal|lan|arpa|onion)");

    static DomainName parse(String typed) {
        String text = typed.substring(typed.indexOf(':') + 1)
                .strip()
                .replaceFirst("(?i)^(https?:)?//", "")
                .replaceFirst("/$", "");
        if (text.isEmpty() || CharMatcher.anyOf("/:?#@").matchesAnyOf(text)) {
            throw new InvalidInput("Give the domain alone, with no port or path, like domain:example.com.");
        }
        String host = WebUrl.parse("https://" + text).bareHost();
        DomainName registered = of(host).orElseThrow(() -> InvalidInput.of(
                "{0} is not a domain that can be registered. Give one like example.com.", Text.quote(text)));
        if (!registered.name.equals(host)) {
            throw InvalidInput.of("{0} is not registered itself. Watch domain:{1}.", Text.quote(text), registered.name);
        }
        return registered;
    }

    static DomainName ofUrl(String normal) {
        return new DomainName(normal.substring(SCHEME.length()));
    }

    /** The domain that a host is in. Under a suffix that the public suffix list lacks, that is its last two labels. */
    static Optional<DomainName> of(String host) {
        if (!InternetDomainName.isValid(host) || SPECIAL.matcher(host).matches()) {
            return Optional.empty();
        }
        InternetDomainName domain = InternetDomainName.from(host);
        List<String> labels = domain.parts();
        if (domain.isUnderRegistrySuffix()) {
            return Optional.of(
                    new DomainName(domain.topDomainUnderRegistrySuffix().toString()));
        }
        return domain.hasRegistrySuffix() || labels.size() < 2
                ? Optional.empty()
                : Optional.of(new DomainName(String.join(".", labels.subList(labels.size() - 2, labels.size()))));
    }

    /** The labels after the first, such as co.uk. */
    String suffix() {
        return name.substring(name.indexOf('.') + 1);
    }

    Endpoint target() {
        return Endpoint.withoutPort(SCHEME + name, name);
    }
}

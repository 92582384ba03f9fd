package com.vitrinaengine.core.net;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.Preconditions;
import com.google.common.base.Strings;
import com.vitrinaengine.core.InvalidInput;
import java.net.InetAddress;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A target that is no web page.
 *
 * @param url in normal form
 * @param site with the port 0 if none is dialled
 * @param subject another host that it is about, such as the name that a server is asked for
 */
public record Endpoint(String url, WebUrl site, @Nullable WebUrl subject) implements Target {
    private static final Pattern SHAPE =
            Pattern.compile("(?s)([a-zA-Z0-9]+):/{0,2}([^/?#]*?)(?::([^:\\]/?#]*))?([/?#].*)?");

    public Endpoint(String url, WebUrl site) {
        this(url, site, null);
    }

    /**
     * Reads scheme://host:port.
     *
     * @param usualPort 0 if the port must be given
     * @param secure whether a connection begins with a TLS handshake
     */
    public static Endpoint parse(String typed, int usualPort, boolean secure) {
        Matcher parts = SHAPE.matcher(UrlParser.strip(typed));
        Preconditions.checkArgument(parts.matches(), "The scheme has been read already");
        String scheme = Ascii.toLowerCase(parts.group(1));
        String port = Strings.nullToEmpty(parts.group(3));
        WebUrl site = WebUrl.parse((secure ? "https://" : "http://") + parts.group(2) + ":"
                + (port.isEmpty() ? String.valueOf(Math.max(1, usualPort)) : port));
        // A backslash begins a path too, which would hide the port after it.
        if (!requireNonNullElse(parts.group(4), "/").equals("/")
                || !site.target().equals("/")) {
            throw InvalidInput.of(
                    "Give one host and port, and no path or range, like {0}://example.com:{1}.",
                    scheme, usualPort == 0 ? 5432 : usualPort);
        }
        if (port.isEmpty() && usualPort == 0) {
            throw InvalidInput.of("Give the port too, like {0}://{1}:5432.", scheme, site.host());
        }
        return new Endpoint(scheme + "://" + site.host() + (site.port() == usualPort ? "" : ":" + site.port()), site);
    }

    /** The same service with an address in place of its host. Only for a URL that begins with its {@link #origin}. */
    public Endpoint at(InetAddress address) {
        WebUrl there = site.at(address);
        return new Endpoint(
                url.substring(0, url.indexOf(':')) + "://" + there.host() + url.substring(origin().length()), there);
    }

    /** Without the port, so that a host's ports are not all dialled in the same second. */
    @Override
    public String origin() {
        return url.substring(0, url.indexOf(':')) + "://" + site.host();
    }

    /** With no server named, the name that is asked about stands for the site. */
    @Override
    public boolean asksResolver() {
        return site.equals(subject);
    }

    @Override
    public List<WebUrl> concerned() {
        return subject == null ? List.of(site) : List.of(site, subject);
    }

    @Override
    public String label() {
        return url;
    }

    @Override
    public String toString() {
        return url;
    }
}

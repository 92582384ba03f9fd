package com.vitrinaengine.core.net;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Preconditions;
import com.google.common.base.Strings;
import com.google.common.net.InetAddresses;
import com.vitrinaengine.core.InvalidInput;
import java.net.InetAddress;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A target with a host that is no web page: a port, a machine to ping, a DNS question, a domain.
 *
 * @param url in normal form
 * @param subject the name that a DNS check asks about. It is also the host if no server is named.
 */
public record Endpoint(
        String url,
        String host,
        int port,
        boolean secure,
        @Nullable Endpoint subject) implements HostTarget {
    public static final int NO_PORT = 0;

    private static final Pattern SHAPE =
            Pattern.compile("(?s)([a-zA-Z0-9]+):/{0,2}([^/?#]*?)(?::([^:\\]/?#]*))?([/?#].*)?");

    public static Endpoint withoutPort(String url, String host) {
        return new Endpoint(url, host, NO_PORT, false, null);
    }

    /**
     * Reads scheme://host:port.
     *
     * @param usualPort {@link #NO_PORT} if the port must be given
     * @param secure whether a connection begins with a TLS handshake
     */
    public static Endpoint parse(String typed, int usualPort, boolean secure) {
        Matcher parts = SHAPE.matcher(UrlParser.strip(typed));
        Preconditions.checkArgument(parts.matches(), "The scheme has been read already");
        String scheme = Ascii.toLowerCase(parts.group(1));
        String port = Strings.nullToEmpty(parts.group(3));
        // Host and port follow the rules of a web URL.
        WebUrl parsed = WebUrl.parse(
                "http://" + parts.group(2) + ":" + (port.isEmpty() ? String.valueOf(Math.max(1, usualPort)) : port));
        // A backslash begins a path too, which would hide the port after it.
        if (!requireNonNullElse(parts.group(4), "/").equals("/")
                || !parsed.target().equals("/")) {
            throw InvalidInput.of(
                    "Give one host and port, and no path or range, like {0}://example.com:{1}.",
                    scheme, usualPort == NO_PORT ? 5432 : usualPort);
        }
        if (port.isEmpty() && usualPort == NO_PORT) {
            throw InvalidInput.of("Give the port too, like {0}://{1}:5432.", scheme, parsed.host());
        }
        String url = scheme + "://" + parsed.host() + (parsed.port() == usualPort ? "" : ":" + parsed.port());
        return new Endpoint(url, parsed.host(), parsed.port(), secure, null);
    }

    /**
     * This URL with a typed name in place of its host, or of the name that it asks DNS about. The port, the name server and the
     * record type stay, unless the text gives a port or a type. The result is not validated.
     */
    public String withName(String typed) {
        String name = CharMatcher.is('/').trimFrom(UrlParser.strip(typed));
        if (subject != null) {
            int query = url.indexOf('?');
            return url.substring(0, query - subject.host.length())
                    + name
                    + (name.contains("?") ? "" : url.substring(query));
        }
        String authority = name.contains(":") && InetAddresses.isInetAddress(name) ? "[" + name + "]" : name;
        return scheme() + "://" + authority + (port == NO_PORT || authority.matches(".*:\\d+") ? "" : ":" + port);
    }

    @Override
    public String scheme() {
        return url.substring(0, url.indexOf(':'));
    }

    @Override
    public Endpoint at(InetAddress address) {
        String literal = InetAddresses.toUriString(address);
        String origin = origin();
        String rest = url.startsWith(origin) ? url.substring(origin.length()) : "";
        return new Endpoint(scheme() + "://" + literal + rest, literal, port, secure, subject);
    }

    /** Without the port, so that a host's ports are not all dialled in the same second. */
    @Override
    public String origin() {
        return scheme() + "://" + host;
    }

    @Override
    public boolean asksResolver() {
        return subject != null && port == NO_PORT;
    }

    @Override
    public List<HostTarget> hosts() {
        return subject == null ? List.of(this) : List.of(this, subject);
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

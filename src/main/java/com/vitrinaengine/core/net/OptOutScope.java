package com.vitrinaengine.core.net;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.net.InetAddresses;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import java.util.List;
import java.util.regex.Pattern;

/**
 * What an opt-out covers: a whole host, with and without www, or one URL whatever its scheme or query, its letter case,
 * and its final or doubled slashes.
 *
 * @param place port and path of the URL, or empty for the whole host
 */
public record OptOutScope(String host, String place) {
    private static final Pattern BARE_NAME = Pattern.compile("(?i)\\s*(https?://)?[^/?#\\\\]*\\s*");

    public static OptOutScope ofUrl(HostTarget url) {
        // 80 and 443 are the two schemes' spellings of one site; another port is another service.
        String port = url.port() == 80 || url.port() == 443 ? "" : ":" + url.port();
        String path = url instanceof WebUrl page ? Percent.normalise(page.path(), "/?#\\") : "/";
        return new OptOutScope(url.bareHost(), port + path);
    }

    public static OptOutScope ofHost(HostTarget url) {
        return new OptOutScope(url.bareHost(), "");
    }

    /** Reads a URL as typed. A name with no path at all means the whole host. */
    public static OptOutScope parse(String typed) {
        WebUrl url = WebUrl.parse(typed);
        return BARE_NAME.matcher(typed).matches() ? ofHost(url) : ofUrl(url);
    }

    /** Reads a host as typed. A pasted URL is taken too, unless it has a path that would be silently ignored. */
    public static OptOutScope parseHost(String typed) {
        String text = typed.strip();
        WebUrl url = WebUrl.parse(text.contains(":") && InetAddresses.isInetAddress(text) ? "[" + text + "]" : text);
        if (!url.target().equals("/")) {
            throw InvalidInput.of(
                    "{0} has a path. Give the host alone, or opt out the URL instead.", Text.quote(typed));
        }
        return ofHost(url);
    }

    /** The {@link #key}s of the scopes that cover a URL. */
    public static List<String> keysOf(HostTarget url) {
        return List.of(ofHost(url).key(), ofUrl(url).key());
    }

    /** Whether its host is an IP address, so that it also covers the names that lead there. */
    public boolean isAddress() {
        return HostParser.literal(host) != null;
    }

    public boolean wholeHost() {
        return place.isEmpty();
    }

    /** Equal for scopes that cover the same URLs. */
    public String key() {
        return wholeHost()
                ? withoutWww(host)
                : host + CharMatcher.is('/').collapseFrom(Ascii.toLowerCase(place) + "/", '/');
    }

    public static String withoutWww(String host) {
        return host.startsWith("www.") && host.indexOf('.', 4) > 0 ? host.substring(4) : host;
    }

    public boolean covers(HostTarget url) {
        return keysOf(url).contains(key());
    }

    @Override
    public String toString() {
        return host + place;
    }
}

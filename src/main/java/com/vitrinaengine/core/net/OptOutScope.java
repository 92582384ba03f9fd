package com.vitrinaengine.core.net;

import com.google.common.net.InetAddresses;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;

/**
 * What an opt-out covers: a whole host, or one URL whatever its scheme or query.
 *
 * @param place port and path of the URL, or empty for the whole host
 */
public record OptOutScope(String host, String place) {
    public static OptOutScope ofUrl(WebUrl url) {
        // 80 and 443 are the two schemes' spellings of one site; another port is another service.
        String port = url.port() == 80 || url.port() == 443 ? "" : ":" + url.port();
        return new OptOutScope(url.bareHost(), port + Percent.normalise(url.path(), "/?#\\"));
    }

    public static OptOutScope ofHost(WebUrl url) {
        return new OptOutScope(url.bareHost(), "");
    }

    /** A host as typed. A pasted URL is taken too, unless it has a path that would be silently ignored. */
    public static OptOutScope parseHost(String typed) {
        String text = typed.strip();
        WebUrl url = WebUrl.parse(text.contains(":") && InetAddresses.isInetAddress(text) ? "[" + text + "]" : text);
        if (!url.target().equals("/")) {
            throw new InvalidInput(Text.quote(typed) + " has a path. Give the host alone, or opt out the URL instead.");
        }
        return ofHost(url);
    }

    public boolean wholeHost() {
        return place.isEmpty();
    }

    public boolean covers(WebUrl url) {
        return equals(wholeHost() ? ofHost(url) : ofUrl(url));
    }

    @Override
    public String toString() {
        return host + place;
    }
}

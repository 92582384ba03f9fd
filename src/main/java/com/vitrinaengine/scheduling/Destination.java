package com.vitrinaengine.scheduling;

import com.vitrinaengine.core.net.Contact;
import com.vitrinaengine.core.net.OriginKey;
import com.vitrinaengine.check.CheckSettings;
import com.vitrinaengine.core.net.Target;
import com.vitrinaengine.store.Randoms;
import java.net.InetAddress;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What "one request a minute" applies to. A private URL on two named private networks is two sites.
 *
 * @param lan null for a URL that means the same everywhere
 * @param address set if its monitors dial only that. It then has a robots.txt of its own, but still shares the URL's minute.
 * @param headers that its monitors ask for. It then takes turns in the URL's minute too.
 */
record Destination(
        Target url, @Nullable String lan, @Nullable InetAddress address, Map<String, String> headers) {
    /** Longer than this does not fit in an index of PostgreSQL's. */
    private static final int MAX_KEY = 1000;

    static Destination of(Target url, @Nullable String lan, CheckSettings rules) {
        return new Destination(
                url,
                lan != null && url.site().isPrivate() ? lan : null,
                rules.address(),
                rules.kind().requestHeaders(rules));
    }

    /** Whether its request differs from the URL's usual one. */
    boolean isVariant() {
        return address != null || !headers.isEmpty();
    }

    Destination usual() {
        return isVariant() ? new Destination(url, lan, null, Map.of()) : this;
    }

    String key() {
        String key = lan == null ? url.toString() : lan + " " + url;
        return key.length() <= MAX_KEY ? key : Randoms.digest(key);
    }

    /** A key that is only a digest stands alone. */
    static String originOfKey(String key) {
        int path = key.indexOf('/', key.indexOf("://") + 3);
        return path < 0 ? key : key.substring(0, path);
    }

    OriginKey originKey() {
        return new OriginKey(lan, url.origin(), address);
    }

    Contact contact() {
        return new Contact(url, address);
    }
}

package com.vitrinaengine.core.net;

import com.google.common.net.InetAddresses;
import com.vitrinaengine.core.InvalidInput;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * An http or https URL in normal form. Two spellings of one URL are equal.
 * @param target the request target: path and query, exactly as they go on the request line
 */
public record WebUrl(boolean secure, String host, int port, String target) implements HostTarget {
    private static final Pattern SECRET_PARAMETER = Pattern.compile(
            "(?i)([?&;])([\\w-]{0,20}(?:token|(?:api|access|auth|secret|cron|[_-])key|secret|password|passwd|credential|signature)|key|auth|pass|pwd|sig|jwt)=[^&]+");

    /** Stands in for a stored URL that is damaged or erased. Its host is reserved never to exist. */
    public static final WebUrl UNREADABLE = ofNormal("http://unreadable.invalid/");

    /** Reads a URL as a person types it; without a scheme it is https. */
    public static WebUrl parse(String typed) {
        return UrlParser.parse(typed);
    }

    public static InvalidInput credentialsRefusal() {
        return new InvalidInput(
                "The URL holds a user name or password, and Vitrina never sends credentials. Remove them; to watch a protected page, expect status 401.");
    }

    /** Takes apart what {@link #toString} wrote. A stored URL is never judged again, so a stricter release still reads it. */
    public static WebUrl ofNormal(String normal) {
        boolean secure = normal.startsWith("https:");
        int start = secure ? 8 : 7;
        int slash = normal.indexOf('/', start);
        int colon = normal.lastIndexOf(':', slash);
        boolean hasPort = colon > start && normal.charAt(slash - 1) != ']';
        return new WebUrl(
                secure,
                normal.substring(start, hasPort ? colon : slash),
                hasPort ? Integer.parseInt(normal, colon + 1, slash, 10) : secure ? 443 : 80,
                slash == normal.length() - 1 ? "/" : normal.substring(slash));
    }

    /** Resolves a Location header against this URL. */
    public WebUrl resolve(String reference) {
        return UrlParser.resolve(this, reference);
    }

    @Override
    public String scheme() {
        return secure ? "https" : "http";
    }

    @Override
    public List<HostTarget> hosts() {
        return List.of(this);
    }

    @Override
    public String label() {
        String query =
                SECRET_PARAMETER.matcher(target.substring(path().length())).replaceAll("$1$2=…");
        return authority() + (target.equals("/") ? "" : path() + query);
    }

    /** The name of the first parameter of its query that looks like a credential. */
    public Optional<String> secretParameter() {
        return SECRET_PARAMETER.matcher(target).results().map(it -> it.group(2)).findFirst();
    }

    @Override
    public String origin() {
        return (secure ? "https://" : "http://") + authority();
    }

    public String path() {
        int query = target.indexOf('?');
        return query < 0 ? target : target.substring(0, query);
    }

    public WebUrl withTarget(String other) {
        return new WebUrl(secure, host, port, other);
    }

    @Override
    public WebUrl at(InetAddress address) {
        return new WebUrl(secure, InetAddresses.toUriString(address), port, target);
    }

    @Override
    public String toString() {
        return origin() + target;
    }
}

package com.vitrinaengine.check.http;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.net.exchange.Exchange;
import com.vitrinaengine.net.exchange.ResponseHead;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of a response while it is judged. No field can hold a body.
 *
 * @param firewall the product that the headers suggest stands in front of the site
 * @param challenge whether that product says it asked for a browser challenge
 * @param textsFound which of the monitors' own search texts occurred
 */
record HttpAnswer(
        int status,
        @Nullable String location,
        boolean setsCookie,
        @Nullable String firewall,
        boolean challenge,
        Exchange.Extent extent,
        Set<SearchText> textsFound) {
    private static final Map<String, String> CHALLENGE_HEADERS =
            Map.of("cf-mitigated", "Cloudflare", "x-amzn-waf-action", "AWS WAF", "x-vercel-mitigated", "Vercel");
    private static final Map<String, String> FIREWALL_SERVERS = Map.ofEntries(
            Map.entry("cloudflare", "Cloudflare"),
            Map.entry("akamaighost", "Akamai"),
            Map.entry("sucuri/cloudproxy", "Sucuri"),
            Map.entry("ddos-guard", "DDoS-Guard"),
            Map.entry("cloudfront", "CloudFront"));

    static HttpAnswer of(ResponseHead head, Exchange.Extent extent, Set<SearchText> found) {
        String location = head.header("location");
        String challenger = null;
        for (Map.Entry<String, String> sign : CHALLENGE_HEADERS.entrySet()) {
            String action = head.header(sign.getKey());
            challenger = "challenge".equalsIgnoreCase(action) || "captcha".equalsIgnoreCase(action)
                    ? sign.getValue()
                    : challenger;
        }
        String firewall = challenger != null
                ? challenger
                : FIREWALL_SERVERS.get(Ascii.toLowerCase(requireNonNullElse(head.header("server"), "")));
        return new HttpAnswer(
                head.status(),
                location == null ? null : Text.clean(location, 2048),
                head.setsCookie(),
                firewall,
                challenger != null,
                extent,
                found);
    }

    boolean redirects() {
        return status / 100 == 3 && location != null && !location.isEmpty();
    }
}

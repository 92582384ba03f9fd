package com.vitrinaengine.statuspage;

import com.google.common.base.Ascii;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.store.Json;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a page looks, and where it may be shown.
 *
 * @param accent like #0a66c2
 * @param footer in Markdown
 * @param frameOrigins the origins that may embed the page in a frame
 */
public record Appearance(
        @Nullable String accent,
        @Nullable String homeUrl,
        @Nullable String footer,
        List<String> frameOrigins) {
    static final Appearance PLAIN = new Appearance(null, null, null, List.of());

    Appearance edit(Fields fields) {
        return new Appearance(
                fields.valueOrNull("accent", Appearance::parseColour, accent),
                fields.valueOrNull("home_url", typed -> WebUrl.parse(typed).toString(), homeUrl),
                fields.valueOrNull("footer", Fields.prose(2000), footer),
                fields.list("frame_origins", Appearance::parseOrigin, 20, frameOrigins));
    }

    Map<String, @Nullable Object> document() {
        return Json.object("accent", accent, "home_url", homeUrl, "footer", footer, "frame_origins", frameOrigins);
    }

    private static String parseColour(String typed) {
        String digits = Ascii.toLowerCase(typed.strip()).replaceFirst("^#", "");
        if (!digits.matches("[0-9a-f]{3}|[0-9a-f]{6}")) {
            throw InvalidInput.of("{0} is not a colour. Write it like #0a66c2.", Text.quote(typed));
        }
        return "#" + (digits.length() == 3 ? digits.replaceAll("\\w", "$0$0") : digits);
    }

    private static String parseOrigin(String typed) {
        WebUrl url = WebUrl.parse(typed);
        // It is written into a Content-Security-Policy, whose grammar has no other characters for a host.
        if (!url.target().equals("/") || !url.bareHost().matches("[a-z0-9.-]+")) {
            throw InvalidInput.of("{0} is not an origin. Write it like https://www.example.com.", Text.quote(typed));
        }
        return url.origin();
    }
}

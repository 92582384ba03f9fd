package com.vitrinaengine.web.status;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import com.vitrinaengine.statuspage.Snapshot;
import com.vitrinaengine.web.Assets;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The style and the script that are written into a public page, and the policy that allows those alone.
 *
 * @param frameOrigins the origins that may show the page in a frame
 */
public record PageStyle(@Nullable String accent, List<String> frameOrigins) {
    public static final PageStyle PLAIN = new PageStyle(null, List.of());
    public static final String SCRIPT = Assets.text("assets/status.js");

    private static final String SHEET = Assets.stylesheet("status.css");

    /** The relative luminance above which black has more contrast than white, by WCAG's formula. */
    private static final double LIGHT = 0.179;

    public static PageStyle of(Snapshot page) {
        return new PageStyle(page.appearance().accent(), page.appearance().frameOrigins());
    }

    public String sheet() {
        return accent == null
                ? SHEET
                : SHEET + ":root { --accent: " + accent + "; --on-accent: "
                        + (luminance(accent) > LIGHT ? "#000" : "#fff")
                        + "; }\nhtml { border-top: 6px solid var(--accent); }\n";
    }

    String policy() {
        return "default-src 'none'; style-src " + hash(sheet()) + "; script-src " + hash(SCRIPT)
                + "; connect-src 'self'; img-src 'self' data:; form-action 'self'; base-uri 'none'; frame-ancestors "
                + (frameOrigins.isEmpty() ? "'none'" : String.join(" ", frameOrigins));
    }

    private static String hash(String source) {
        return "'sha256-"
                + BaseEncoding.base64()
                        .encode(Hashing.sha256().hashString(source, UTF_8).asBytes()) + "'";
    }

    private static double luminance(String colour) {
        double[] linear = IntStream.of(1, 3, 5)
                .mapToDouble(at -> Integer.parseInt(colour, at, at + 2, 16) / 255.0)
                .map(it -> it <= 0.04045 ? it / 12.92 : Math.pow((it + 0.055) / 1.055, 2.4))
                .toArray();
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2];
    }
}

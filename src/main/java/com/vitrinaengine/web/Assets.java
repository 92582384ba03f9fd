package com.vitrinaengine.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import com.google.common.hash.Hashing;
import com.google.common.io.Resources;
import io.javalin.config.RoutesConfig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The few static files, served from the jar. Nothing comes from a third party. */
public final class Assets {
    private static final Pattern IMPORT = Pattern.compile("@import \"(.+)\";\n");
    private static final Pattern COMMENT_OR_INDENT = Pattern.compile("(?s)/\\*.*?\\*/\\s*|(?<=\n)\\s+");

    private Assets() {}

    static void register(RoutesConfig routes) {
        serve(routes, "app.css", "text/css", () -> stylesheet("app.css"));
        serve(routes, "app.js", "assets/app.js", "text/javascript");
        serve(routes, "workspace.js", "assets/workspace.js", "text/javascript");
        serve(routes, "drafts.js", "assets/drafts.js", "text/javascript");
        serve(routes, "forms.js", "assets/forms.js", "text/javascript");
        serve(routes, "picker.js", "assets/picker.js", "text/javascript");
        serve(routes, "import.js", "assets/import.js", "text/javascript");
        serve(routes, "ticks.js", "assets/ticks.js", "text/javascript");
        serve(routes, "tickgroups.js", "assets/tickgroups.js", "text/javascript");
        serve(routes, "selection.js", "assets/selection.js", "text/javascript");
        serve(routes, "chart.js", "assets/chart.js", "text/javascript");
        serve(routes, "icon-down.svg", "assets/icon-down.svg", "image/svg+xml");
        serve(routes, "icon.svg", "assets/icon.svg", "image/svg+xml");
        serve(routes, "htmx.js", "META-INF/resources/webjars/htmx.org/2.0.7/dist/htmx.min.js", "text/javascript");
    }

    public static String text(String resource) {
        try {
            return Resources.toString(Resources.getResource(Assets.class, "/" + resource), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A stylesheet with each imported file in place of its {@code @import}, and without comments or indentation. */
    public static String stylesheet(String name) {
        String whole = IMPORT.matcher(text("assets/" + name))
                .replaceAll(line -> Matcher.quoteReplacement(text("assets/" + line.group(1))));
        return COMMENT_OR_INDENT.matcher(whole).replaceAll("");
    }

    private static void serve(RoutesConfig routes, String name, String resource, String type) {
        serve(routes, name, type, () -> text(resource));
    }

    private static void serve(RoutesConfig routes, String name, String type, Supplier<String> source) {
        Supplier<byte[]> bytes = Suppliers.memoize(() -> source.get().getBytes(UTF_8));
        routes.get("/assets/" + name, context -> {
            byte[] content = bytes.get();
            // Javalin answers 304 by itself when the ETag matches.
            context.header("Cache-Control", "no-cache")
                    .header("ETag", "\"" + Hashing.crc32().hashBytes(content) + "\"")
                    .contentType(type)
                    .result(content);
        });
    }
}

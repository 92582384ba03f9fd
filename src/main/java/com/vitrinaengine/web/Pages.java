package com.vitrinaengine.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.vitrinaengine.api.Clients;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.text.Words;
import gg.jte.Content;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Collections;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Renders templates. jte escapes every value for the place in the HTML where it stands. */
public final class Pages {
    private static final TemplateEngine TEMPLATES = TemplateEngine.createPrecompiled(gg.jte.ContentType.Html);

    public static final String LANGUAGE_COOKIE = "vitrina_language";

    public static final String HTML = "text/html; charset=utf-8";

    private Pages() {}

    /** The request's language: from the lang parameter, else the cookie, else Accept-Language. */
    static String language(Context context) {
        Stream<String> accepted = context.header("Accept-Language") == null
                ? Stream.empty()
                : Collections.list(context.req().getLocales()).stream().map(Locale::getLanguage);
        return Stream.concat(
                        Stream.of(context.queryParam("lang"), context.cookie(LANGUAGE_COOKIE))
                                .filter(Objects::nonNull),
                        accepted)
                .filter(Words.languages()::contains)
                .findFirst()
                .orElse(Words.ENGLISH);
    }

    /** The wanted path if it stays on this site, and otherwise the home page. This prevents open redirects. */
    public static String ownPath(@Nullable String wanted) {
        return wanted != null && wanted.matches("/(?![/\\\\])[!-~]{0,2000}") ? wanted : "/";
    }

    /** The address of a page, with the path that it is to redirect to afterwards. */
    public static String leadingTo(String page, String next) {
        return next.equals("/") ? page : page + "?next=" + URLEncoder.encode(next, UTF_8);
    }

    public static byte[] html(String template, Object view) {
        return text(template, view).getBytes(UTF_8);
    }

    public static String text(String template, Object view) {
        StringOutput html = new StringOutput();
        TEMPLATES.render(template + ".jte", view, html);
        // English has no spaces before its punctuation, so its pages are spared the pass and keep names exactly as
        // typed.
        return Words.language().equals(Words.ENGLISH) ? html.toString() : NoBreakSpaces.insertInto(html.toString());
    }

    /** A template to be placed within another, where the outer template cannot name it. */
    public static Content part(String template, Object view) {
        return output -> TEMPLATES.render(template + ".jte", view, output);
    }

    public static void render(Context context, String template, Object view) {
        context.header("Content-Language", Words.language())
                .header("Vary", "Accept-Language")
                .contentType(HTML)
                .result(html(template, view));
    }

    public static void setCookie(Context context, Clients clients, String name, String value, Duration lifetime) {
        context.res()
                .addHeader(
                        "Set-Cookie",
                        name + "=" + value + "; Path=/; Max-Age=" + lifetime.toSeconds() + "; HttpOnly; SameSite=Lax"
                                + (clients.usesHttps(context) ? "; Secure" : ""));
    }

    /**
     * Runs a form's action and redirects to the path that it returns. On invalid input, shows the form with the error.
     */
    public static void submit(Context context, Form form, Supplier<String> action, Consumer<Form> showAgain) {
        try {
            context.redirect(action.get(), HttpStatus.SEE_OTHER);
        } catch (InvalidInput e) {
            context.status(422);
            showAgain.accept(form.with(e));
        }
    }
}

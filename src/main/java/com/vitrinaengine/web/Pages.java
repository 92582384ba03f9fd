package com.vitrinaengine.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.vitrinaengine.core.InvalidInput;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Renders templates. jte escapes every value for the place in the HTML where it stands. */
final class Pages {
    private static final TemplateEngine TEMPLATES = TemplateEngine.createPrecompiled(gg.jte.ContentType.Html);

    private Pages() {}

    static void render(Context context, String template, Object view) {
        StringOutput html = new StringOutput();
        TEMPLATES.render(template + ".jte", view, html);
        context.header("Content-Language", Words.language())
                .header("Vary", "Accept-Language")
                .contentType("text/html; charset=utf-8")
                .result(html.toString().getBytes(UTF_8));
    }

    /** Runs a form's action and goes where it says, or shows the form again with what was typed and what is wrong. */
    static void submit(Context context, Form form, Supplier<String> action, Consumer<Form> again) {
        try {
            context.redirect(action.get(), HttpStatus.SEE_OTHER);
        } catch (InvalidInput e) {
            context.status(422);
            again.accept(form.with(e));
        }
    }
}

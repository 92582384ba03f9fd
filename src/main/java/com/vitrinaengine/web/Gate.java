package com.vitrinaengine.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.vitrinaengine.accounts.Accounts;
import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.core.Forbidden;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.store.Randoms;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.security.MessageDigest;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Registers pages that need a session. Every POST among them also needs the session's CSRF token. */
record Gate(RoutesConfig routes, Accounts accounts, Time time) {
    static final String COOKIE = "vitrina_session";

    void get(String path, Consumer<Visit> page) {
        routes.get(path, context -> admit(context, false, page));
    }

    void post(String path, Consumer<Visit> action) {
        routes.post(path, context -> admit(context, true, action));
    }

    private void admit(Context context, boolean changes, Consumer<Visit> handler) {
        String session = requireNonNullElse(context.cookie(COOKIE), "");
        Optional<Actor> actor = accounts.bySession(session);
        if (actor.isEmpty()) {
            if (context.header("HX-Request") != null) {
                context.header("HX-Redirect", "/login").status(401);
            } else {
                context.redirect("/login", HttpStatus.SEE_OTHER);
            }
            return;
        }
        String csrf = Randoms.digest("csrf " + session);
        Form form = changes ? Form.read(context) : Form.of(Map.of());
        if (changes
                && !MessageDigest.isEqual(
                        csrf.getBytes(UTF_8), form.value("csrf").getBytes(UTF_8))) {
            throw new Forbidden(
                    "This form is out of date, or came from another site. Go back, reload the page and try again.");
        }
        handler.accept(new Visit(context, actor.get(), csrf, form, time.now()));
    }
}

package com.vitrinaengine.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.People;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.core.Forbidden;
import com.vitrinaengine.core.Time;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.security.MessageDigest;
import java.util.Map;
import java.util.function.Consumer;

/** Registers pages that need a session and a role. Every POST among them also needs the session's CSRF token. */
record Gate(RoutesConfig routes, People people, Time time, boolean demo) {
    static final String COOKIE = "vitrina_session";

    /** Room for a pasted list of URLs. */
    static final int MAX_FORM_KIB = 1024;

    /** Room for Uptime Kuma's database. */
    static final int MAX_UPLOAD_MIB = 1024;

    void get(String path, Role role, Consumer<Visit> page) {
        routes.get(path, context -> admit(context, role, false, page));
    }

    void post(String path, Role role, Consumer<Visit> action) {
        routes.post(path, context -> admit(context, role, true, action));
    }

    /** An action that has no form to show again, and then goes to a page. */
    void post(String path, Role role, Consumer<Visit> action, String then) {
        post(path, role, action.andThen(visit -> visit.goTo(then)));
    }

    private void admit(Context context, Role role, boolean changes, Consumer<Visit> handler) {
        String session = requireNonNullElse(context.cookie(COOKIE), "");
        Actor actor = people.sessions().actor(session).orElse(null);
        if (actor == null) {
            if (context.header("HX-Request") != null) {
                context.header("HX-Redirect", "/login").status(401);
            } else {
                context.redirect("/login", HttpStatus.SEE_OTHER);
            }
            return;
        }
        actor.require(role);
        Visit visit = new Visit(
                context,
                session,
                actor,
                people.workspaces().of(actor),
                !changes
                        ? Form.of(Map.of())
                        : context.isMultipartFormData() && actor.may(Role.EDITOR)
                                ? Form.readBesideFile(context, MAX_UPLOAD_MIB)
                                : Form.read(context, MAX_FORM_KIB),
                time.now(),
                demo);
        if (changes
                && !MessageDigest.isEqual(
                        visit.csrf().getBytes(UTF_8), visit.form().value("csrf").getBytes(UTF_8))) {
            throw new Forbidden(
                    "This form is out of date, or came from another site. Go back, reload the page and try again.");
        }
        handler.accept(visit);
    }
}

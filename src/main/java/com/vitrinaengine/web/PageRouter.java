package com.vitrinaengine.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.accounts.Sessions;
import com.vitrinaengine.accounts.Submissions;
import com.vitrinaengine.accounts.Workspaces;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.monitors.MonitorQueries;
import com.vitrinaengine.store.Vault;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.security.MessageDigest;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;

/** Registers pages that need a session and a role. Every POST among them also needs the session's CSRF token. */
public record PageRouter(
        RoutesConfig routes,
        Sessions sessions,
        Workspaces workspaces,
        Submissions submissions,
        MonitorQueries queries,
        Vault vault,
        Time time,
        boolean demo) {
    public static final String COOKIE = "vitrina_session";

    /** Room for a pasted list of URLs. */
    public static final int MAX_FORM_KIB = 1024;

    /** Room for Uptime Kuma's database. */
    static final int MAX_UPLOAD_MIB = 1024;

    /** The only page that a user may open until they have set up the one-time codes that are required. */
    public static final String CODES_PATH = "/account/codes";

    public static String session(Context context) {
        return Strings.nullToEmpty(context.cookie(COOKIE));
    }

    public void get(String path, Role role, Consumer<PageRequest> page) {
        routes.get(path, context -> authorize(context, role, false, page));
    }

    public void post(String path, Role role, Consumer<PageRequest> action) {
        routes.post(
                path,
                context -> authorize(context, role, true, request -> new OnceOnly(submissions).run(request, action)));
    }

    /** Registers a page that only renders a view. */
    public void page(String path, Role role, String template, Function<PageRequest, Object> view) {
        get(path, role, request -> request.render(template, view.apply(request)));
    }

    /** Registers a form's action, which returns the path to redirect to. Invalid input shows the form again. */
    public void submit(
            String path, Role role, Function<PageRequest, String> action, BiConsumer<PageRequest, Form> show) {
        post(path, role, request -> request.submit(() -> action.apply(request), form -> show.accept(request, form)));
    }

    /** Registers the form that edits a stored item, and its action; see {@link PageRequest#save}. */
    public void edit(
            String path,
            Role role,
            Function<PageRequest, Form> stored,
            BiFunction<PageRequest, Form, String> save,
            BiConsumer<PageRequest, Form> show) {
        get(path, role, request -> show.accept(request, stored.apply(request)));
        post(
                path,
                role,
                request -> request.save(
                        stored.apply(request), form -> save.apply(request, form), form -> show.accept(request, form)));
    }

    /** The routes that belong to all pages. */
    public void registerShared() {
        get(OnceOnly.PAGE_PATH, Role.VIEWER, new OnceOnly(submissions)::showPage);
        get("/down", Role.VIEWER, request -> request.context().result(String.valueOf(request.downCount())));
    }

    /** Registers an action without fields, such as a button's, which then redirects to a fixed path. */
    public void post(String path, Role role, Consumer<PageRequest> action, String then) {
        post(path, role, action.andThen(request -> request.goTo(then)));
    }

    private void authorize(Context context, Role role, boolean isPost, Consumer<PageRequest> handler) {
        String session = session(context);
        Sessions.Login login = sessions.find(session).orElse(null);
        if (login == null || login.next() == Sessions.Step.ENTER_CODE) {
            redirectToStep(context, login == null ? "/login" : "/login/code", isPost);
            return;
        }
        if (login.next() == Sessions.Step.SET_UP_CODES
                && !context.path().equals(CODES_PATH)
                && !context.path().equals(OnceOnly.PAGE_PATH)) {
            redirectToStep(context, CODES_PATH, true);
            return;
        }
        Actor actor = login.actor();
        actor.require(role);
        PageRequest request = new PageRequest(
                context,
                session,
                actor,
                workspaces.of(actor),
                !isPost
                        ? Form.of(Map.of())
                        : context.isMultipartFormData() && actor.may(Role.EDITOR)
                                ? Form.readBesideFile(context, MAX_UPLOAD_MIB)
                                : Form.read(context, MAX_FORM_KIB).withKeptSecrets(new TypedSecrets(vault, session)),
                time.now(),
                demo,
                () -> queries.counts().down(actor.workspace()));
        if (isPost
                && !MessageDigest.isEqual(
                        request.csrf().getBytes(UTF_8),
                        request.form().value("csrf").getBytes(UTF_8))) {
            request.goTo(new OnceOnly(submissions).earlierRedirect(request).orElseThrow(Form::outOfDate));
            return;
        }
        handler.accept(request);
    }

    /** Redirects to a log-in step. Unless told not to, that step leads back to the page that was asked for. */
    private static void redirectToStep(Context context, String page, boolean withoutReturn) {
        String query = context.queryString();
        String target = withoutReturn
                ? page
                : Pages.leadingTo(page, Pages.ownPath(context.path() + (query == null ? "" : "?" + query)));
        if (context.header("HX-Request") != null) {
            context.header("HX-Redirect", target).status(401);
        } else {
            context.redirect(target, HttpStatus.SEE_OTHER);
        }
    }
}

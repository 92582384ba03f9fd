package com.vitrinaengine.web;

import com.google.common.base.Strings;
import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.accounts.Sessions;
import com.vitrinaengine.accounts.Submissions;
import com.vitrinaengine.accounts.Workspaces;
import com.vitrinaengine.api.ApiRouter;
import com.vitrinaengine.core.NotFound;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.monitors.MonitorQueries;
import com.vitrinaengine.store.Randoms;
import com.vitrinaengine.store.Vault;
import com.vitrinaengine.text.Words;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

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

    public ForRole forRole(Role role) {
        return new ForRole(this, role);
    }

    /** The routes that belong to all pages. */
    public void registerShared() {
        routes.before(
                context -> Words.setPageWording(ApiRouter.serves(context.path()) ? null : SettingLabels.ON_PAGES));
        ForRole viewer = forRole(Role.VIEWER);
        viewer.get(OnceOnly.PAGE_PATH, new OnceOnly(submissions)::showPage);
        viewer.get("/down", request -> request.context().result(String.valueOf(request.downCount())));
    }

    /**
     * Registers the routes that need one role. {@code then} is the path to redirect to after an action, and may have the
     * route's own parameters, such as {id}. {@code show} shows a form, and shows it again after invalid input.
     */
    public record ForRole(PageRouter router, Role role) {
        public void get(String path, Consumer<PageRequest> page) {
            router.routes.get(path, context -> router.authorize(context, role, false, page));
        }

        /** A page that only renders a view. */
        public void page(String path, String template, Function<PageRequest, Object> view) {
            get(path, request -> request.render(template, view.apply(request)));
        }

        public void post(String path, Consumer<PageRequest> action) {
            OnceOnly once = new OnceOnly(router.submissions);
            Consumer<PageRequest> withFlashes = request -> {
                TabWorkspace.follow(request, router.sessions);
                action.accept(request);
                TabWorkspace.leaveIfLost(request, router.sessions);
                request.flashes().store();
            };
            router.routes.post(path, context -> router.authorize(context, role, true, it -> once.run(it, withFlashes)));
        }

        /** An action without fields, such as a button's. */
        public void post(String path, Consumer<PageRequest> action, String then) {
            post(path, action.andThen(request -> request.goTo(request.fillIn(then))));
        }

        /** A form's action, which returns the path to redirect to. */
        public void submit(String path, Function<PageRequest, String> action, BiConsumer<PageRequest, Form> show) {
            post(path, request -> request.submit(() -> action.apply(request), form -> show.accept(request, form)));
        }

        public void submit(String path, Consumer<PageRequest> action, String then, BiConsumer<PageRequest, Form> show) {
            Function<PageRequest, String> redirecting = request -> {
                action.accept(request);
                return request.fillIn(then);
            };
            submit(path, redirecting, show);
        }

        /** A form and its action, whose result is shown on the form's own page; see {@link PageRequest#submitAndShow}. */
        public <T> void formWithResult(String path, Function<PageRequest, T> action, ResultPage<T> page) {
            get(path, request -> page.show(request, request.form(), null));
            post(
                    path,
                    request -> request.submitAndShow(
                            () -> action.apply(request), (form, result) -> page.show(request, form, result)));
        }

        /** The form that edits a stored item, and its action. */
        public void edit(
                String path,
                Function<PageRequest, Form> stored,
                BiConsumer<PageRequest, Form> action,
                String then,
                BiConsumer<PageRequest, Form> show) {
            get(path, request -> show.accept(request, stored.apply(request)));
            save(path, stored, action, then, show);
        }

        /** The action alone of a form that edits a stored item; see {@link PageRequest#save}. */
        public void save(
                String path,
                Function<PageRequest, Form> stored,
                BiConsumer<PageRequest, Form> action,
                String then,
                BiConsumer<PageRequest, Form> show) {
            post(path, request -> {
                Function<Form, String> redirecting = form -> {
                    action.accept(request, form);
                    return request.fillIn(then);
                };
                request.save(stored.apply(request), redirecting, form -> show.accept(request, form));
            });
        }
    }

    public interface ResultPage<T> {
        /** @param result null before the form is sent, and after invalid input */
        void show(PageRequest request, Form form, @Nullable T result);
    }

    private void authorize(Context context, Role role, boolean isPost, Consumer<PageRequest> handler) {
        String session = session(context);
        Sessions.Login login = sessions.find(session).orElse(null);
        if (login == null || login.next() == Sessions.NextStep.ENTER_CODE) {
            redirectToStep(context, login == null ? "/login" : "/login/code", isPost);
            return;
        }
        if (login.next() == Sessions.NextStep.SET_UP_CODES
                && !context.path().equals(CODES_PATH)
                && !context.path().equals(OnceOnly.PAGE_PATH)) {
            redirectToStep(context, CODES_PATH, true);
            return;
        }
        // Also for a form, which is not read unless the person has the role in a workspace that they may still enter.
        Optional<Sessions.Login> ofPage = TabWorkspace.ofPage(context, sessions, login);
        if (ofPage.isEmpty()) {
            TabWorkspace.refuse(context, workspaces, login.actor());
            return;
        }
        Form form = isPost
                ? readForm(context, login.actor(), role).withKeptSecrets(new TypedSecrets(vault, session))
                : Form.EMPTY;
        Optional<Sessions.Login> ofTab = isPost ? TabWorkspace.ofForm(form, sessions, session, login) : ofPage;
        if (ofTab.isEmpty()) {
            TabWorkspace.refuse(context, workspaces, login.actor());
            return;
        }
        Actor actor = ofTab.get().actor();
        actor.require(role);
        LongSupplier downCounter = () -> queries.counts().down(actor.workspace());
        PageRequest request = new PageRequest(
                context,
                session,
                actor,
                workspaces.of(actor),
                form,
                time.now(),
                demo,
                downCounter,
                new Flashes(submissions, context, session));
        if (isPost && !Randoms.isSame(request.csrf(), form.value("csrf"))) {
            throw Form.outOfDate();
        }
        try {
            handler.accept(request);
        } catch (NotFound e) {
            if (!DeletedMonitorPage.show(request, queries)) {
                throw e;
            }
        }
    }

    /** The form names its workspace, so before it is read, a role in any of the person's workspaces has to suffice. */
    private Form readForm(Context context, Actor actor, Role role) {
        if (!mayAnywhere(context, actor, role)) {
            actor.require(role);
        }
        return Form.typed(
                context.isMultipartFormData() && mayAnywhere(context, actor, Role.EDITOR)
                        ? FormBody.readBesideFile(context, MAX_UPLOAD_MIB)
                        : FormBody.read(context, MAX_FORM_KIB));
    }

    private boolean mayAnywhere(Context context, Actor actor, Role role) {
        return actor.may(role)
                || workspaces.of(actor).stream()
                        .flatMap(it -> sessions.findIn(session(context), it.id()).stream())
                        .anyMatch(login -> login.actor().may(role));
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

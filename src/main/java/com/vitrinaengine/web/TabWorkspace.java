package com.vitrinaengine.web;

import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Sessions;
import com.vitrinaengine.accounts.Workspace;
import com.vitrinaengine.accounts.Workspaces;
import io.javalin.http.Context;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each browser tab in the workspace that it shows, although all tabs share one session. A form names its workspace in a
 * hidden field, and a script's request in a header. {@code workspace.js} puts it in the page's address, for a reload and for Back;
 * a link from that page then names it in the Referer. The session's workspace serves the requests that name none.
 *
 * <p>Naming a workspace grants nothing: membership and role are looked up for each request.
 */
public final class TabWorkspace {
    /** The name of the hidden field and of the query parameter, which hold the workspace's id. */
    static final String PARAMETER = "workspace";

    private static final String HEADER = "Vitrina-Workspace";
    private static final Pattern IN_ADDRESS = Pattern.compile("[?&]" + PARAMETER + "=(wsp_[\\w-]+)");

    private TabWorkspace() {}

    /** The log-in that a request's header, address or Referer names. Empty if the person may not enter that workspace. */
    static Optional<Sessions.Login> ofPage(Context context, Sessions sessions, Sessions.Login usual) {
        String named = Optional.ofNullable(context.header(HEADER))
                .or(() -> Optional.ofNullable(context.queryParam(PARAMETER)))
                .orElse(ofReferrer(context));
        return named == null ? Optional.of(usual) : sessions.findIn(PageRouter.session(context), named);
    }

    static Optional<Sessions.Login> ofForm(Form form, Sessions sessions, String session, Sessions.Login usual) {
        return form.has(PARAMETER) ? sessions.findIn(session, form.value(PARAMETER)) : Optional.of(usual);
    }

    /** Answers a request that names a workspace which the person may not enter, and offers them one of their own. */
    static void refuse(Context context, Workspaces workspaces, Actor usual) {
        Workspace own = workspaces.of(usual).stream()
                .filter(it -> it.serial() == usual.workspace())
                .findAny()
                .orElseThrow();
        Pages.render(context.status(403), "accounts/notMember", own);
    }

    /** Redirects into another workspace after a form that has deleted its own, or ended the person's membership of it. */
    static void leaveIfLost(PageRequest request, Sessions sessions) {
        Context context = request.context();
        String location = context.res().getHeader("Location");
        String named = ofReferrer(context);
        if (location != null
                && named != null
                && sessions.findIn(request.session(), named).isEmpty()) {
            sessions.find(request.session())
                    .flatMap(login -> request.accessibleWorkspace(login.actor().workspace()))
                    .ifPresent(next -> context.res().setHeader("Location", enter(request, sessions, next, location)));
        }
    }

    /** Moves the session and the request's tab into a workspace. Returns the address to redirect to for a path there. */
    public static String enter(PageRequest request, Sessions sessions, Workspace workspace, String path) {
        sessions.enter(request.session(), workspace);
        // The browser repeats its Referer after a redirect, which would lead back to the workspace that is being left.
        return ofReferrer(request.context()) == null
                ? path
                : path + (path.contains("?") ? "&" : "?") + PARAMETER + "=" + workspace.id();
    }

    /** Makes a form's workspace the session's, so that the page after the form is that workspace's. */
    static void follow(PageRequest request, Sessions sessions) {
        sessions.find(request.session())
                .filter(login -> login.actor().workspace() != request.workspace())
                .ifPresent(elsewhere -> sessions.enter(request.session(), request.currentWorkspace()));
    }

    private static @Nullable String ofReferrer(Context context) {
        Matcher named = IN_ADDRESS.matcher(String.valueOf(context.header("Referer")));
        return named.find() ? named.group(1) : null;
    }
}

package com.vitrinaengine.web;

import com.vitrinaengine.accounts.Sessions;
import com.vitrinaengine.accounts.Workspace;
import com.vitrinaengine.core.Forbidden;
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
    private static final Pattern IN_ADDRESS = Pattern.compile("[?&]" + PARAMETER + "=([\\w-]+)");

    private TabWorkspace() {}

    /** The log-in for a GET. A link still leads somewhere if the person has lost the workspace of the page that it is on. */
    static Sessions.Login ofPage(Context context, Sessions sessions, Sessions.Login usual) {
        String session = PageRouter.session(context);
        String named = Optional.ofNullable(context.header(HEADER)).orElse(context.queryParam(PARAMETER));
        if (named != null) {
            return require(sessions, session, named);
        }
        return Optional.ofNullable(ofReferrer(context))
                .flatMap(id -> sessions.findIn(session, id))
                .orElse(usual);
    }

    static Sessions.Login ofForm(Form form, Sessions sessions, String session, Sessions.Login usual) {
        return form.has(PARAMETER) ? require(sessions, session, form.value(PARAMETER)) : usual;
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

    private static Sessions.Login require(Sessions sessions, String session, String id) {
        return sessions.findIn(session, id)
                .orElseThrow(() -> new Forbidden(
                        "This page belongs to a workspace that was deleted, or of which you are not a member."));
    }

    private static @Nullable String ofReferrer(Context context) {
        Matcher named = IN_ADDRESS.matcher(String.valueOf(context.header("Referer")));
        return named.find() ? named.group(1) : null;
    }
}

package com.vitrinaengine.web;

import com.vitrinaengine.accounts.Submissions;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Randoms;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.util.ArrayList;
import java.util.List;

/**
 * Carries one request's {@link Flash} messages across its redirect. They are stored for the session and the path of the
 * redirect, so any server can show them, another page in a second tab does not take them, and no link can forge them.
 */
public final class Flashes {
    private final Submissions submissions;
    private final Context context;
    private String session;
    private final List<Flash> added = new ArrayList<>();

    Flashes(Submissions submissions, Context context, String session) {
        this.submissions = submissions;
        this.context = context;
        this.session = session;
    }

    /** The message is shown on the page that the request redirects to, or that it answers with. An error drops it. */
    public void add(Flash flash) {
        added.add(flash);
    }

    /** Hands the messages to the session that this request has begun in place of its own. */
    public void moveTo(String newSession) {
        session = newSession;
    }

    /** Stores the added messages for the page that the response redirects to. */
    void store() {
        String location = context.res().getHeader("Location");
        if (location != null && !added.isEmpty()) {
            String digest = digest(location);
            submissions.forget(digest);
            var unusedIsNew = submissions.begin(digest);
            submissions.end(digest, location, Json.MAPPER.writeValueAsBytes(added));
        }
    }

    /** Leaves in place the messages of an earlier request that the browser has not shown, as after a double click. */
    void storeUnlessOthersWait() {
        String location = context.res().getHeader("Location");
        if (location != null && submissions.page(digest(location)).isEmpty()) {
            store();
        }
    }

    /** Returns the messages that wait for this page, and forgets them. An automatic refresh takes none. */
    public List<Flash> take() {
        if (!context.method().equals(HandlerType.GET)) {
            return context.statusCode() == 200 ? List.copyOf(added) : List.of();
        }
        if (context.header("HX-Request") != null) {
            return List.of();
        }
        String digest = digest(context.path());
        return submissions
                .page(digest)
                .map(stored -> {
                    submissions.forget(digest);
                    return List.of(Json.MAPPER.readValue(stored, Flash[].class));
                })
                .orElse(List.of());
    }

    private String digest(String address) {
        return Randoms.digest("flash " + session + " " + address.replaceFirst("[?#].*", ""));
    }
}

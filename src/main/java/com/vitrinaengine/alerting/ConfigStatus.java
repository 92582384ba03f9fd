package com.vitrinaengine.alerting;

import com.vitrinaengine.accounts.Workspaces;
import com.vitrinaengine.alerting.event.EventDetails;
import com.vitrinaengine.alerting.routing.AlertRouter;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.state.EventType;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Database;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** Whether the config file is the one that is running. Channels are told when it is refused, and when that is over. */
public record ConfigStatus(Database database, Time time) {
    private static final String SUBJECT = "config";

    /** Why the config file's latest version was refused, if it was. */
    public Optional<Phrase> problem() {
        return database.read(handle -> handle.select("SELECT config_problem FROM instance")
                .map((row, context) -> Columns.phraseOrNull(row, "config_problem"))
                .findOne());
    }

    /** Whether the database holds a config to go on with. */
    public boolean wasEverApplied() {
        return database.read(handle -> handle.select("SELECT config_applied FROM instance")
                .mapTo(boolean.class)
                .one());
    }

    /** The same problem is announced once, however many servers and restarts meet it. */
    public void rejected(Phrase problem) {
        database.update(handle -> {
            String store = "UPDATE instance SET config_problem = ? WHERE COALESCE(config_problem, '') <> ?";
            if (handle.execute(store, Columns.text(problem), Columns.text(problem)) > 0) {
                announce(handle, EventType.CONFIG_REJECTED, new EventDetails.OfConfig(problem));
            }
        });
    }

    /** Whether the first workspace is kept in step with a server's --config. */
    public static boolean isFollowed(Handle handle) {
        return handle.select("SELECT config_followed FROM instance")
                .mapTo(boolean.class)
                .one();
    }

    public void applied(Handle handle) {
        handle.execute("UPDATE instance SET config_applied = TRUE, config_followed = TRUE");
        clear(handle);
    }

    /** Forgets a refusal, when the server starts without a config file. */
    public void clear() {
        database.update(handle -> {
            handle.execute("UPDATE instance SET config_followed = FALSE");
            clear(handle);
        });
    }

    private void clear(Handle handle) {
        if (handle.execute("UPDATE instance SET config_problem = NULL WHERE config_problem IS NOT NULL") > 0) {
            announce(handle, EventType.CONFIG_ACCEPTED, new EventDetails.OfConfig(null));
        }
    }

    private void announce(Handle handle, EventType type, EventDetails details) {
        AlertRouter.announce(handle, Workspaces.FIRST, type, time.now(), SUBJECT, details);
    }
}

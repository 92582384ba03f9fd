package com.vitrinaengine.monitors;

import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Audit;
import com.vitrinaengine.alerting.routing.Threads;
import com.vitrinaengine.core.NotFound;
import com.vitrinaengine.history.Eraser;
import com.vitrinaengine.monitors.spec.MonitorSpec;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Page;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** A deleted monitor can be restored, with its history, for a while. Then it is erased. */
public record DeletedMonitors(Database database, Monitors monitors, Audit audit) {
    static final Duration RESTORABLE_FOR = Duration.ofDays(30);

    public record Deleted(Monitor monitor, Instant at) {}

    /** The latest to be deleted first. */
    public Page<Deleted> list(long workspace, @Nullable String cursor) {
        return database.read(handle -> Page.of(
                restorable(handle, workspace)
                        .where("m.revision < ?", Page.position(cursor, Long.MAX_VALUE))
                        .query(MonitorRows.select(handle), "ORDER BY m.revision DESC LIMIT " + (Page.SIZE + 1))
                        .map((row, context) ->
                                new Deleted(MonitorRows.monitor(row), Columns.instant(row, "deleted_at")))
                        .list(),
                restorable(handle, workspace).count(),
                deleted -> deleted.monitor().revision()));
    }

    /** A monitor of the config file goes back to being archived. */
    public void restore(Actor actor, List<String> ids) {
        monitors.write(handle -> {
            List<MonitorEdit> edits = find(handle, actor, ids).stream()
                    .map(it -> restoring(handle, it))
                    .toList();
            long returning =
                    edits.stream().filter(edit -> !edit.after().fromConfig()).count();
            monitors.writer(handle, actor.workspace()).requireRoom(returning);
            return monitors.change(handle, actor, edits);
        });
    }

    /**
     * Erases a deleted monitor without waiting for its time. It can no longer be restored, and its history is removed in the
     * background.
     */
    public void erase(Actor actor, String id) {
        database.update(handle -> {
            Monitor monitor = find(handle, actor, List.of(id)).get(0);
            handle.execute("UPDATE monitors SET deleted_at = 0 WHERE serial = ?", monitor.serial());
            audit.record(handle, actor, "monitor.erased", monitor.spec().name(), "");
        });
    }

    /**
     * Deletes a batch of the empty rows of monitors that were erased so long ago that every server has seen it. Returns whether
     * there were any.
     */
    public boolean forgetErased(Instant now) {
        String oldErased = "SELECT serial FROM monitors WHERE life = 'erased' AND deleted_at < ? LIMIT 1000";
        Instant cutoff = now.minus(RESTORABLE_FOR);
        boolean any = database.read(handle -> handle.select("SELECT EXISTS (" + oldErased + ")", cutoff)
                .mapTo(boolean.class)
                .one());
        String delete = "DELETE FROM monitors WHERE serial IN (" + oldErased + ")";
        return any && database.write(handle -> handle.execute(delete, cutoff)) > 0;
    }

    /** Erases one monitor whose time to be restored is over, and returns false if there was none. */
    public boolean eraseOne(Eraser eraser, Instant now) {
        // Marked first, so that nobody restores it with half of its history.
        Optional<Long> due = database.write(handle -> handle.select(
                        "UPDATE monitors SET deleted_at = 0 WHERE serial = (SELECT serial FROM monitors WHERE life = 'deleted' AND deleted_at < ? LIMIT 1) RETURNING serial",
                        now.minus(RESTORABLE_FOR))
                .mapTo(long.class)
                .findOne());
        due.ifPresent(serial -> {
            eraser.erase(serial);
            database.update(handle -> {
                Threads.forget(
                        handle, MonitorRows.bySerial(handle, serial).monitor().id());
                handle.execute("DELETE FROM channel_routes WHERE monitor = ?", serial);
                handle.execute("DELETE FROM passive_monitors WHERE monitor = ?", serial);
                handle.execute(
                        "UPDATE monitors SET life = 'erased', parents = '[]', name = '', folded_name = '', sort_name = '', url = 'http://erased/', check_settings = '{}', tags = '[]', note = NULL, public_name = NULL, deleted_at = ? WHERE serial = ?",
                        now,
                        serial);
                handle.execute(
                        "UPDATE monitor_states SET message = NULL, document = NULL, warned = FALSE WHERE monitor = ?",
                        serial);
            });
        });
        return due.isPresent();
    }

    /** If every channel that the monitor named has been deleted meanwhile, it alerts all channels rather than none. */
    private static MonitorEdit restoring(Handle handle, Monitor monitor) {
        boolean lost = List.of().equals(monitor.spec().channels())
                && handle.select("SELECT EXISTS (SELECT 1 FROM channel_routes WHERE monitor = ?)", monitor.serial())
                        .mapTo(boolean.class)
                        .one();
        MonitorSpec spec = lost ? monitor.spec().edit(Json.object("channels", null)) : monitor.spec();
        Monitor.Life life = monitor.fromConfig() ? Monitor.Life.ARCHIVED : Monitor.Life.ACTIVE;
        return new MonitorEdit(monitor, monitor.with(life, spec));
    }

    private static List<Monitor> find(Handle handle, Actor actor, List<String> ids) {
        List<Monitor> found = restorable(handle, actor.workspace()).withIds(ids).monitors("");
        if (found.isEmpty()) {
            throw new NotFound("deleted monitor");
        }
        return found;
    }

    private static MonitorSelect restorable(Handle handle, long workspace) {
        return new MonitorSelect(handle)
                .where("m.life = 'deleted' AND m.workspace = ? AND m.deleted_at > 0", workspace);
    }
}

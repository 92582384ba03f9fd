package com.vitrinaengine.monitors;

import com.google.common.base.Strings;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Audit;
import com.vitrinaengine.check.CheckSettings;
import com.vitrinaengine.core.Forbidden;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Reconciliation;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.core.net.NoTarget;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Rows;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** Adding, changing and removing monitors. */
public final class Monitors {
    public static final int LIMIT = 2_000_000;
    private static final Set<String> NOT_ABOUT_CHECKS = Set.of("name", "note", "public_name", "channels", "paused");

    private final Database database;
    private final Time time;
    private final Runnable changed;
    private final Audit audit;

    /** @param changed called after each change is committed */
    public Monitors(Database database, Audit audit, Time time, Runnable changed) {
        this.database = database;
        this.time = time;
        this.changed = changed;
        this.audit = audit;
    }

    public Bulk bulk() {
        return new Bulk(database, this, time);
    }

    public DeletedMonitors deleted() {
        return new DeletedMonitors(database, this);
    }

    public WorkspaceDefaults defaults() {
        return new WorkspaceDefaults(database, this, audit);
    }

    public Redirects redirects() {
        return new Redirects(database, this);
    }

    public MonitorWithStatus create(Actor actor, Node input) {
        MonitorSpec spec = MonitorSpec.read(
                MonitorSpec.fields(input), defaults().of(actor.workspace()).defaults());
        return write(handle -> {
            audit.record(
                    handle,
                    actor,
                    "monitor.created",
                    spec.name(),
                    Strings.nullToEmpty(spec.url().url()));
            return MonitorRows.get(
                    handle,
                    actor.workspace(),
                    writer(handle, actor.workspace()).add(List.of(spec), false).get(0));
        });
    }

    /** Adds many within a transaction of the caller's, with one entry in the audit log, and returns their ids. */
    @CanIgnoreReturnValue
    public List<String> addAll(Handle handle, Actor actor, List<MonitorSpec> specs) {
        if (specs.isEmpty()) {
            return List.of();
        }
        audit.record(
                handle,
                actor,
                "monitors.created",
                String.valueOf(specs.size()),
                specs.stream().limit(50).map(MonitorSpec::name).collect(Collectors.joining(", ")));
        return writer(handle, actor.workspace()).add(specs, false);
    }

    /** Saving also brings back a monitor that was set aside, unless the edit only pauses or resumes it. */
    public MonitorWithStatus edit(Actor actor, String id, Node changes) {
        Fields fields = MonitorSpec.fields(changes);
        CheckSettings.parseAhead(fields);
        return write(handle -> {
            MonitorWithStatus stored = MonitorRows.get(handle, actor.workspace(), id);
            if (stored.monitor().fromConfig()) {
                throw readOnly();
            }
            change(handle, actor, editOf(stored, fields));
            return MonitorRows.get(handle, actor.workspace(), id);
        });
    }

    private static MonitorWriter.Edit editOf(MonitorWithStatus stored, Fields fields) {
        Monitor before = stored.monitor();
        if (fields.keys().equals(Set.of(MonitorKey.PAUSED.key()))) {
            return new MonitorWriter.Edit(
                    before, before.with(before.life(), before.spec().pausedBy(fields)));
        }
        if (before.damage() == null) {
            // A monitor that was set aside after a failure restarts as a repaired one does.
            before = before.withDamage(stored.status().causeOfSettingAside());
        } else if (!fields.keys().isEmpty() && NOT_ABOUT_CHECKS.containsAll(fields.keys())) {
            // Storing such an edit would replace the damaged rules with standard values, unnoticed.
            throw new InvalidInput(null, before.damage());
        }
        return new MonitorWriter.Edit(
                before, before.with(before.life(), before.spec().edit(fields)).withDamage(null));
    }

    /** See {@link DeletedMonitors}. */
    public void delete(Actor actor, String id) {
        write(handle -> {
            Monitor monitor = MonitorRows.get(handle, actor.workspace(), id).monitor();
            if (monitor.fromConfig() && monitor.life() == Monitor.Life.ACTIVE) {
                throw readOnly();
            }
            change(handle, actor, new MonitorWriter.Edit(monitor, monitor.with(Monitor.Life.DELETED, monitor.spec())));
            return monitor;
        });
    }

    void note(Handle handle, Actor actor, MonitorWriter.Edit edit) {
        audit.record(
                handle,
                actor,
                edit.after().life() == Monitor.Life.DELETED
                        ? "monitor.deleted"
                        : edit.before().life() == Monitor.Life.DELETED ? "monitor.restored" : "monitor.changed",
                edit.after().spec().name(),
                Audit.differences(
                        edit.before().spec().document(), edit.after().spec().document()));
    }

    void noteErasure(Handle handle, Actor actor, Monitor monitor) {
        audit.record(handle, actor, "monitor.erased", monitor.spec().name(), "");
    }

    private void change(Handle handle, Actor actor, MonitorWriter.Edit edit) {
        if (!edit.before().equals(edit.after())) {
            writer(handle, actor.workspace()).change(List.of(edit));
            note(handle, actor, edit);
        }
    }

    /**
     * Makes the config file's monitors the wanted ones. A monitor goes on, with its history, if its name or its URL is
     * unchanged; one that is no longer wanted is archived.
     */
    public void applyConfig(Handle handle, Actor actor, List<MonitorSpec> wanted, Reconciliation.Mode mode) {
        long workspace = actor.workspace();
        // Without a URL, only the rest of its settings can show that a monitor was renamed.
        List<Function<MonitorSpec, Object>> keys = List.of(
                spec -> List.of(spec.name(), spec.url()),
                MonitorSpec::name,
                spec -> spec.url() instanceof NoTarget ? spec.withName("") : spec.url());
        List<MonitorSpec> added = new ArrayList<>();
        List<MonitorWriter.Edit> edits = new ArrayList<>();
        List<Monitor> owned = new ArrayList<>();
        BiConsumer<Monitor, MonitorSpec> takeOver = (monitor, spec) -> {
            owned.add(monitor);
            Monitor after = monitor.with(Monitor.Life.ACTIVE, spec).withDamage(null);
            if (!after.equals(monitor)) {
                edits.add(new MonitorWriter.Edit(monitor, after));
            }
        };
        Reconciliation<MonitorSpec, Monitor> plan = new Reconciliation<>(wanted, Monitor::spec);
        List<Monitor> active = MonitorRows.inLife(handle, workspace, Monitor.Life.ACTIVE);
        List<Monitor> removed = mode.toRemove(plan.match(mode.candidates(active, Monitor::fromConfig), keys, takeOver));
        plan.match(MonitorRows.inLife(handle, workspace, Monitor.Life.ARCHIVED), keys, takeOver);
        removed.forEach(monitor ->
                edits.add(new MonitorWriter.Edit(monitor, monitor.with(Monitor.Life.ARCHIVED, monitor.spec()))));
        plan.apply(added::add);
        Rows.write(
                handle,
                "UPDATE monitors SET from_config = TRUE WHERE serial = ?",
                Stream.concat(owned.stream(), removed.stream())
                        .filter(monitor -> !monitor.fromConfig())
                        .toList(),
                monitor -> Rows.of(monitor.serial()));
        writer(handle, workspace).write(edits, added, true);
        if (!edits.isEmpty() || !added.isEmpty()) {
            audit.record(
                    handle,
                    actor,
                    "config.applied",
                    "",
                    "+" + added.size() + " ~" + (edits.size() - removed.size()) + " −" + removed.size());
        }
    }

    /**
     * Closes the open alerts of paused and removed monitors. A restore can leave such alerts: it takes the monitors from
     * the backup, and the open alerts from the instance that it replaces.
     */
    public void closeAlertsLeftOpen() {
        database.update(handle -> handle.select(
                        MonitorRows.select(handle)
                                + "WHERE m.life <> 'erased' AND (m.paused OR m.life <> 'active') AND (m.id IN (SELECT subject FROM threads)"
                                + " OR m.serial IN (SELECT monitor FROM monitor_states WHERE announced <> 'up' OR announced_slow OR unstable))")
                .map((row, context) -> MonitorRows.monitor(row))
                .collect(Collectors.groupingBy(Monitor::workspace))
                .forEach((workspace, monitors) -> writer(handle, workspace).closeAlerts(monitors)));
    }

    MonitorWriter writer(Handle handle, long workspace) {
        return new MonitorWriter(handle, workspace, time.now().truncatedTo(ChronoUnit.MILLIS));
    }

    <T> T write(Function<Handle, T> work) {
        T result = database.write(work);
        changed.run();
        return result;
    }

    private static Forbidden readOnly() {
        return new Forbidden("This monitor comes from the config file and is read-only here. Change it in the file.");
    }
}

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

    /** This also mends a monitor that was {@link SetAside set aside}, unless it only pauses or resumes it. */
    public MonitorWithStatus edit(Actor actor, String id, Node changes) {
        Fields fields = MonitorSpec.fields(changes);
        CheckSettings.parseAhead(fields);
        boolean mends = !fields.has("paused")
                || MonitorSpec.KEYS.stream().filter(fields::has).count() > 1;
        return write(handle -> {
            MonitorWithStatus stored = MonitorRows.get(handle, actor.workspace(), id);
            Monitor before = stored.monitor();
            if (before.fromConfig()) {
                throw readOnly();
            }
            List<String> given = MonitorSpec.KEYS.stream().filter(fields::has).toList();
            // Storing such an edit would put standard values in the place of the damaged rules, unnoticed.
            if (mends && before.damage() != null && !given.isEmpty() && NOT_ABOUT_CHECKS.containsAll(given)) {
                throw new InvalidInput(null, before.damage());
            }
            if (mends && before.damage() == null) {
                before = before.withDamage(stored.status().causeOfSettingAside());
            }
            Monitor after = mends
                    ? before.with(before.life(), before.spec().edit(fields)).withDamage(null)
                    : before.with(before.life(), before.spec().pausedBy(fields));
            change(handle, actor, new MonitorWriter.Edit(before, after));
            return MonitorRows.get(handle, actor.workspace(), id);
        });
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
        Reconciliation<MonitorSpec, Monitor> plan = Reconciliation.of(
                wanted,
                mode.candidates(MonitorRows.inLife(handle, workspace, Monitor.Life.ACTIVE), Monitor::fromConfig),
                MonitorRows.inLife(handle, workspace, Monitor.Life.ARCHIVED),
                Monitor::spec,
                keys,
                keys);
        List<Monitor> removed = mode.prunes() ? plan.removed() : List.of();
        Rows.write(
                handle,
                "UPDATE monitors SET from_config = TRUE WHERE serial = ?",
                Stream.concat(
                                plan.matches().stream().flatMap(match -> Stream.ofNullable(match.stored())),
                                removed.stream())
                        .filter(monitor -> !monitor.fromConfig())
                        .toList(),
                monitor -> Rows.of(monitor.serial()));
        List<MonitorSpec> added = new ArrayList<>();
        List<MonitorWriter.Edit> edits = new ArrayList<>();
        removed.forEach(monitor ->
                edits.add(new MonitorWriter.Edit(monitor, monitor.with(Monitor.Life.ARCHIVED, monitor.spec()))));
        for (Reconciliation.Match<MonitorSpec, Monitor> match : plan.matches()) {
            MonitorSpec spec = match.wanted();
            Monitor monitor = match.stored();
            if (monitor == null) {
                added.add(spec);
            } else if (monitor.life() != Monitor.Life.ACTIVE
                    || !monitor.spec().equals(spec)
                    || monitor.damage() != null) {
                edits.add(new MonitorWriter.Edit(
                        monitor, monitor.with(Monitor.Life.ACTIVE, spec).withDamage(null)));
            }
        }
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

package com.vitrinaengine.monitors;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import com.google.common.collect.ObjectArrays;
import com.vitrinaengine.accounts.Workspaces;
import com.vitrinaengine.alerting.event.Event;
import com.vitrinaengine.alerting.routing.AlertRouter;
import com.vitrinaengine.alerting.routing.FollowUps;
import com.vitrinaengine.alerting.routing.Routes;
import com.vitrinaengine.check.PassiveKind;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.net.HostTarget;
import com.vitrinaengine.core.state.MonitorState;
import com.vitrinaengine.core.state.State;
import com.vitrinaengine.history.Incidents;
import com.vitrinaengine.history.Spans;
import com.vitrinaengine.probes.Probes;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Randoms;
import com.vitrinaengine.store.Rows;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Every change to monitors of one workspace in one transaction: the rows, the routes, and what it means for their state. */
final class MonitorWriter {
    private static final int BATCH = 1000;

    private final Handle handle;
    private final long workspace;
    private final Instant now;
    private final Routes routes;
    private final Map<Long, List<String>> unlinked = new HashMap<>();

    record Edit(Monitor before, Monitor after) {
        boolean mends() {
            return before.damage() != null && after.damage() == null;
        }
    }

    MonitorWriter(Handle handle, long workspace, Instant now) {
        this.handle = handle;
        this.workspace = workspace;
        this.now = now;
        routes = new Routes(handle, workspace);
    }

    /** Returns the new monitors' ids. */
    List<String> add(List<MonitorSpec> specs, boolean fromConfig) {
        return write(List.of(), specs, fromConfig);
    }

    void change(List<Edit> edits) {
        write(edits, List.of(), false);
    }

    /** Parents are looked up last, since they may be among those that are added or renamed. */
    List<String> write(List<Edit> edits, List<MonitorSpec> specs, boolean fromConfig) {
        ResolverGrant.require(
                handle,
                workspace,
                Stream.concat(
                                specs.stream(),
                                edits.stream()
                                        .filter(MonitorWriter::moved)
                                        .map(edit -> edit.after().spec()))
                        .map(MonitorSpec::url));
        update(edits);
        List<String> ids = insert(specs, fromConfig);
        Dependencies.link(handle, workspace, unlinked, fromConfig);
        PortLimit.require(
                handle,
                workspace,
                Stream.concat(
                        specs.stream(),
                        edits.stream()
                                .filter(MonitorWriter::contactsAnew)
                                .map(edit -> edit.after().spec())));
        return ids;
    }

    void requireRoom(int more) {
        if (more > 0 && count() + more > Monitors.LIMIT) {
            throw InvalidInput.of("An instance can have at most {0}.", Phrase.count(Monitors.LIMIT, "monitor"));
        }
        Integer quota = Workspaces.bySerial(handle, workspace).quota();
        if (quota != null
                && more > 0
                && handle.select("SELECT COUNT(*) FROM monitors WHERE life = 'active' AND workspace = ?", workspace)
                                        .mapTo(long.class)
                                        .one()
                                + more
                        > quota) {
            throw InvalidInput.of("That would pass this workspace's quota of monitors, which is {0}.", quota);
        }
    }

    private List<String> insert(List<MonitorSpec> specs, boolean fromConfig) {
        requireRoom(specs.size());
        requireKnownLocations(specs.stream());
        List<String> ids = new ArrayList<>();
        for (List<MonitorSpec> part : Lists.partition(specs, BATCH)) {
            long revision = reserveRevisions(handle, part.size());
            // A revision is never given out twice, which makes a monitor's first one a fit key for its whole life.
            List<Monitor> added = IntStream.range(0, part.size())
                    .mapToObj(i -> new Monitor(
                            revision + i,
                            Randoms.id("mon"),
                            workspace,
                            Monitor.Life.ACTIVE,
                            fromConfig,
                            revision + i,
                            part.get(i),
                            null))
                    .toList();
            Rows.write(
                    handle,
                    """
                    INSERT INTO monitors (name, folded_name, url, interval_minutes, confirm_after, http, tags, locations, all_channels, paused, life,
                        slow_after_millis, note, public_name, revision, serial, id, workspace, from_config, created_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
                    added,
                    monitor -> values(
                            monitor,
                            monitor.revision(),
                            monitor.serial(),
                            monitor.id(),
                            workspace,
                            fromConfig,
                            now.toEpochMilli()));
            StatusRows.write(
                    handle,
                    added.stream()
                            .map(monitor -> new StatusRows.Change(
                                    monitor.serial(), workspace, null, Status.fresh(monitor, now)))
                            .toList());
            route(added.stream()
                    .filter(monitor -> monitor.spec().channels() != null)
                    .toList());
            PassiveMonitors.follow(handle, Lists.transform(added, monitor -> new Edit(monitor, monitor)), now);
            added.forEach(monitor -> ids.add(monitor.id()));
            added.stream()
                    .filter(monitor -> !monitor.spec().dependsOn().isEmpty())
                    .forEach(monitor ->
                            unlinked.put(monitor.serial(), monitor.spec().dependsOn()));
        }
        return ids;
    }

    private void update(List<Edit> edits) {
        requireKnownLocations(edits.stream().map(edit -> edit.after().spec()));
        for (List<Edit> part : Lists.partition(edits, BATCH)) {
            AtomicLong revision = new AtomicLong(reserveRevisions(handle, part.size()));
            List<Monitor> changed = part.stream().map(Edit::after).toList();
            Rows.write(
                    handle,
                    """
                    UPDATE monitors SET name = ?, folded_name = ?, url = ?, interval_minutes = ?, confirm_after = ?, http = ?, tags = ?, locations = ?,
                      all_channels = ?, paused = ?, life = ?, slow_after_millis = ?, note = ?, public_name = ?, revision = ? WHERE serial = ?""",
                    changed.stream().filter(monitor -> monitor.damage() == null).toList(),
                    monitor -> values(monitor, revision.getAndIncrement(), monitor.serial()));
            // Pausing or deleting a damaged monitor must not store the standard values that stand in for its settings.
            Rows.write(
                    handle,
                    "UPDATE monitors SET paused = ?, life = ?, revision = ? WHERE serial = ?",
                    changed.stream().filter(monitor -> monitor.damage() != null).toList(),
                    monitor -> Rows.of(
                            monitor.spec().paused(),
                            Text.code(monitor.life()),
                            revision.getAndIncrement(),
                            monitor.serial()));
            route(changed);
            PassiveMonitors.follow(handle, part, now);
            Rows.write(
                    handle,
                    "UPDATE monitors SET deleted_at = ? WHERE serial = ?",
                    changed.stream()
                            .filter(monitor -> monitor.life() == Monitor.Life.DELETED)
                            .toList(),
                    monitor -> Rows.of(now.toEpochMilli(), monitor.serial()));
            if (part.stream()
                    .anyMatch(edit -> !edit.before()
                            .spec()
                            .route()
                            .equals(edit.after().spec().route()))) {
                FollowUps.requestCatchUp(handle, workspace);
            }
            for (Edit edit : part) {
                Monitor after = edit.after();
                boolean revived = edit.before().life() != after.life();
                if (after.life() == Monitor.Life.ACTIVE
                        && (revived
                                || edit.mends()
                                || !after.spec()
                                        .dependsOn()
                                        .equals(edit.before().spec().dependsOn()))) {
                    // A parent's name may have become ambiguous while the monitor was deleted.
                    unlinked.put(
                            after.serial(),
                            edit.before().life() == Monitor.Life.DELETED
                                    ? Dependencies.parentIds(handle, after.serial())
                                    : after.spec().dependsOn());
                }
            }
            restart(part.stream()
                    .filter(edit -> needsRestart(edit) || (edit.after().isChecked() && changesRules(edit)))
                    .toList());
        }
    }

    /** Other edits add no port, and must stay possible where an earlier release let a host pass the limit. */
    private static boolean contactsAnew(Edit edit) {
        return edit.after().life() == Monitor.Life.ACTIVE
                && (edit.before().life() != Monitor.Life.ACTIVE || moved(edit));
    }

    private static boolean needsRestart(Edit edit) {
        return edit.before().life() != edit.after().life()
                || edit.before().isChecked() != edit.after().isChecked()
                || edit.mends()
                || moved(edit);
    }

    private static boolean changesRules(Edit edit) {
        return !edit.before().spec().check().equals(edit.after().spec().check());
    }

    private static boolean moved(Edit edit) {
        return !edit.before().spec().url().equals(edit.after().spec().url())
                || !Objects.equals(
                        edit.before().spec().check().address(),
                        edit.after().spec().check().address());
    }

    private static boolean isOtherSite(MonitorSpec before, MonitorSpec after) {
        return (before.kind() instanceof PassiveKind) != (after.kind() instanceof PassiveKind)
                || !((before.url() instanceof HostTarget from && after.url() instanceof HostTarget to)
                        ? (from.secure() == to.secure() && from.authority().equals(to.authority()))
                        : before.url().equals(after.url()));
    }

    /** Closes what was announced of monitors that are no longer checked. */
    void closeAlerts(List<Monitor> monitors) {
        restart(monitors.stream().map(monitor -> new Edit(monitor, monitor)).toList());
    }

    private void restart(List<Edit> edits) {
        List<Event> events = new ArrayList<>();
        Map<Long, ResultRecorder.Snapshot> snapshots = ResultRecorder.load(
                handle, edits.stream().map(edit -> edit.after().serial()).toList());
        List<StatusRows.Change> changes = new ArrayList<>();
        List<Spans.Entry> spans = new ArrayList<>();
        for (Edit edit : edits) {
            Monitor monitor = edit.after();
            Status before = requireNonNull(snapshots.get(monitor.serial())).status();
            // New rules may settle a redirect, which then should not go on asking for a decision.
            if (monitor.isChecked()
                    && !needsRestart(edit)
                    && before.monitorState().health().state() != State.REDIRECTED) {
                continue;
            }
            MonitorState.Decision decision = moved(edit)
                    ? before.monitorState()
                            .move(
                                    !monitor.isChecked(),
                                    isOtherSite(edit.before().spec(), monitor.spec()),
                                    now)
                    : before.monitorState().restart(!monitor.isChecked(), now);
            events.addAll(new MonitorEvents(monitor).closings(decision, now));
            decision.closedSpans().forEach(span -> spans.add(new Spans.Entry(monitor.serial(), workspace, span)));
            if (decision.closesIncident()) {
                Incidents.close(handle, Map.of(monitor.serial(), now));
            }
            Status.Latest latest = moved(edit) ? Status.Latest.NONE : before.latest();
            changes.add(new StatusRows.Change(
                    monitor.serial(),
                    workspace,
                    before,
                    Status.restarted(decision.after(), monitor.life() == Monitor.Life.ACTIVE, latest, now)));
        }
        Spans.append(handle, spans);
        StatusRows.write(handle, changes);
        AlertRouter.route(handle, events, now);
    }

    /** A deleted monitor keeps its routes, in case it is restored. */
    private void route(List<Monitor> monitors) {
        routes.set(monitors.stream()
                .filter(monitor -> monitor.life() != Monitor.Life.DELETED)
                .collect(Collectors.toMap(
                        Monitor::serial,
                        monitor -> monitor.life() == Monitor.Life.ACTIVE
                                ? requireNonNullElse(monitor.spec().channels(), List.of())
                                : List.of())));
    }

    private void requireKnownLocations(Stream<MonitorSpec> specs) {
        Supplier<Collection<String>> known =
                Suppliers.memoize(() -> Probes.names(handle).values());
        specs.flatMap(spec -> spec.locations().stream())
                .filter(name -> !known.get().contains(name))
                .findAny()
                .ifPresent(name -> {
                    throw InvalidInput.about(
                            "locations",
                            "There is no probe named {0}. The nearest is {1}.",
                            Text.quote(name),
                            Text.quote(Fields.nearest(name, known.get())));
                });
    }

    private static String json(List<String> words) {
        return words.isEmpty() ? "[]" : Json.write(words);
    }

    private long count() {
        return handle.select("SELECT COUNT(*) FROM monitors WHERE life = 'active'")
                .mapTo(long.class)
                .one();
    }

    static void renewRevision(Handle handle, long serial) {
        handle.execute("UPDATE monitors SET revision = ? WHERE serial = ?", reserveRevisions(handle, 1), serial);
    }

    /** Each change gets a number of its own, by which the scheduler finds what it has not seen. Returns the first. */
    private static long reserveRevisions(Handle handle, int count) {
        return handle.select(
                                "UPDATE instance SET monitors_revision = monitors_revision + ? RETURNING monitors_revision",
                                count)
                        .mapTo(long.class)
                        .one()
                - count
                + 1;
    }

    private static @Nullable Object[] values(Monitor monitor, Object... further) {
        MonitorSpec spec = monitor.spec();
        @Nullable
        Object[] own = {
            spec.name(),
            spec.name().toLowerCase(Locale.ROOT),
            spec.url().toString(),
            spec.intervalMinutes(),
            requireNonNullElse(spec.schedule().chosenConfirmAfter(), 0),
            MonitorDecoder.encode(spec.check()),
            json(spec.tags()),
            json(spec.locations()),
            spec.channels() == null,
            spec.paused(),
            Text.code(monitor.life()),
            spec.slowAfter() == null ? null : spec.slowAfter().toMillis(),
            spec.note(),
            spec.publicName()
        };
        return ObjectArrays.concat(own, further, Object.class);
    }
}

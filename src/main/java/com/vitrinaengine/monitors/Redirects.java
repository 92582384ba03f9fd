package com.vitrinaengine.monitors;

import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.check.RedirectTarget;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.core.state.State;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Randoms;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jdbi.v3.core.Handle;

/** The monitors whose URL redirects unexpectedly, and settling them. */
public final class Redirects {
    /** As many as one form can carry. */
    private static final int MAX_LISTED = 1000;

    private final Database database;
    private final Monitors monitors;

    /** @param location the header, as the site sent it */
    public record Redirect(MonitorWithStatus watched, String location) {
        public static Optional<Redirect> of(MonitorWithStatus watched) {
            return watched.status().unsettledRedirect().map(location -> new Redirect(watched, location));
        }

        public Monitor monitor() {
            return watched.monitor();
        }

        /** Nothing if it cannot be monitored. */
        public Optional<WebUrl> target() {
            return monitor().spec().url() instanceof WebUrl page
                    ? RedirectTarget.ifUsable(page, location)
                    : Optional.empty();
        }

        /** Stands for the target in a form. It leaves out the query, which may differ at each check. */
        public String version() {
            return target().map(
                            it -> Randoms.digest(RedirectTarget.withoutQuery(it).toString())
                                    .substring(0, 16))
                    .orElse("");
        }

        /** Whether this is an outage, rather than a URL that never did anything else. */
        public boolean isOutage() {
            return watched.status().monitorState().health().state() == State.DOWN;
        }

        /** It has been told to expect this, and its next check will agree. */
        private boolean isExpectedByNow() {
            MonitorSpec spec = monitor().spec();
            return spec.check().given().get("expect_redirect") instanceof String expected
                    && spec.url() instanceof WebUrl page
                    && target().filter(it -> RedirectTarget.matches(page, expected, it))
                            .isPresent();
        }
    }

    Redirects(Database database, Monitors monitors) {
        this.database = database;
        this.monitors = monitors;
    }

    /** By name; the first thousand. */
    public List<Redirect> list(long workspace) {
        return database.read(
                handle -> find(handle, workspace, " ORDER BY m.folded_name, m.serial LIMIT " + MAX_LISTED));
    }

    /**
     * Settles those that still redirect where the person saw them redirect, so that a second click or a stale page
     * moves nothing to a place that they have not seen.
     *
     * @param chosen the {@link Redirect#version} that was shown, by monitor id
     */
    public Bulk.Done settle(Actor actor, RedirectChoice how, Map<String, String> chosen) {
        if (chosen.isEmpty()) {
            throw new InvalidInput("Tick at least one monitor.");
        }
        return monitors.write(handle -> {
            int settled = settle(
                    handle,
                    actor,
                    how,
                    it -> it.version().equals(chosen.get(it.monitor().id())));
            return new Bulk.Done(settled, chosen.size() - settled);
        });
    }

    /** Returns how many were settled. Those of the config file, and those whose target cannot be used, are not. */
    int settle(Handle handle, Actor actor, RedirectChoice how, Predicate<Redirect> chosen) {
        List<MonitorWriter.Edit> edits = new ArrayList<>();
        List<MonitorSpec> added = new ArrayList<>();
        for (Redirect redirect : find(handle, actor.workspace(), "")) {
            Monitor monitor = redirect.monitor();
            WebUrl target = redirect.target().orElse(null);
            if (target == null
                    || monitor.fromConfig()
                    || !chosen.test(redirect)
                    || !how.suits(monitor.spec(), target)) {
                continue;
            }
            MonitorSpec settled = monitor.spec().edit(MonitorSpec.fields(Node.of(how.changes(monitor.spec(), target))));
            edits.add(new MonitorWriter.Edit(monitor, monitor.with(monitor.life(), settled)));
            if (how == RedirectChoice.BOTH) {
                // Parents are named anew, and a name may stand for several monitors.
                added.add(RedirectChoice.leftBehind(monitor.spec(), target)
                        .edit(MonitorSpec.fields(
                                Node.of(Map.of("depends_on", Dependencies.parentIds(handle, monitor.serial()))))));
            }
        }
        monitors.writer(handle, actor.workspace()).change(edits);
        edits.forEach(edit -> monitors.note(handle, actor, edit));
        monitors.addAll(handle, actor, added);
        return edits.size();
    }

    private static List<Redirect> find(Handle handle, long workspace, String rest) {
        return handle
                .select(
                        MonitorRows.selectWithStatus(handle)
                                + "WHERE m.life = 'active' AND m.workspace = ? AND s.reason IN ('redirected', 'unexpected_redirect')"
                                + rest,
                        workspace)
                .map((row, context) -> MonitorRows.watched(row))
                .list()
                .stream()
                .flatMap(watched -> Redirect.of(watched).stream())
                .filter(redirect -> !redirect.isExpectedByNow())
                .toList();
    }
}

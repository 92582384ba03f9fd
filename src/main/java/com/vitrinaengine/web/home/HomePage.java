package com.vitrinaengine.web.home;

import static com.vitrinaengine.text.Words.n;
import static com.vitrinaengine.text.Words.t;

import com.google.common.collect.Multiset;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.accounts.Workspaces;
import com.vitrinaengine.alerting.Channels;
import com.vitrinaengine.check.CheckKinds;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.core.net.Target;
import com.vitrinaengine.core.state.State;
import com.vitrinaengine.monitors.Filter;
import com.vitrinaengine.monitors.MonitorQueries;
import com.vitrinaengine.monitors.MonitorWithStatus;
import com.vitrinaengine.monitors.Monitors;
import com.vitrinaengine.monitors.spec.MonitorSpec;
import com.vitrinaengine.runtime.HealthCheck;
import com.vitrinaengine.scheduling.Scheduler;
import com.vitrinaengine.store.Page;
import com.vitrinaengine.web.Form;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;
import com.vitrinaengine.web.monitors.MonitorForm;
import com.vitrinaengine.web.monitors.MonitorTable;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is wrong now, then the certificates and domains that are about to expire, then the monitors and a way to add one. */
public record HomePage(
        Monitors monitors,
        MonitorQueries queries,
        Scheduler scheduler,
        Channels channels,
        Notices notices,
        HealthCheck health) {
    private static final int SHOWN = 10;

    /** Of a larger outage, the newest are grouped, and the rest are in the list. */
    private static final int MAX_GROUPED = 1000;

    /**
     * @param ownTrouble what is wrong with Vitrina itself, which makes all the rest doubtful
     * @param trouble the newest that are neither well nor down
     */
    public record View(
            PageRequest request,
            Form form,
            @Nullable Phrase ownTrouble,
            List<Notices.Notice> notices,
            Multiset<State> counts,
            List<OutageGroup> outages,
            List<MonitorWithStatus> trouble,
            Page<MonitorWithStatus> expiring,
            MonitorTable monitors,
            boolean hasChannel,
            boolean hasWatchdog) {
        /** Only whoever runs the server can give it one. */
        public boolean asksForWatchdog() {
            return !hasWatchdog && request.actor().administrator() && request.workspace() == Workspaces.FIRST;
        }

        /** How many that are not well the page does not account for. */
        public int unlisted() {
            return Math.max(
                    0,
                    Stream.of(State.DOWN, State.BLOCKED, State.REDIRECTED, State.UNKNOWN)
                                    .mapToInt(counts::count)
                                    .sum()
                            - outages.stream()
                                    .mapToInt(it -> it.monitors().size())
                                    .sum()
                            - (int) trouble.stream()
                                    .filter(it -> it.status().state(request.now()) != State.UP)
                                    .count());
        }

        /** The worst state that any monitor is in, or up if all that were checked are. */
        State overall() {
            return Stream.of(State.DOWN, State.BLOCKED, State.REDIRECTED, State.UNKNOWN, State.UP, State.PENDING)
                    .filter(counts::contains)
                    .findFirst()
                    .orElse(State.PAUSED);
        }

        /** Never green over a partial outage. */
        public State colour() {
            return overall() == State.UP && !trouble.isEmpty() ? State.BLOCKED : overall();
        }

        public String headline() {
            int count = counts.count(overall());
            return switch (overall()) {
                case DOWN -> n(count, "{0} monitor is down", "{0} monitors are down");
                case BLOCKED -> n(count, "{0} monitor is unreachable", "{0} monitors are unreachable");
                case REDIRECTED -> n(count, "{0} monitor only sees a redirect", "{0} monitors only see a redirect");
                case UNKNOWN -> n(count, "{0} monitor is not being observed", "{0} monitors are not being observed");
                case UP ->
                    trouble.isEmpty()
                            ? n(count, "{0} monitor is up", "{0} monitors are up")
                            : t("Nothing is down, but there is a partial outage");
                case PENDING -> t("Waiting for the first results");
                case PAUSED -> t("Every monitor is paused");
            };
        }
    }

    public void register(PageRouter router) {
        router.get("/", Role.VIEWER, request -> show(request, request.form()));
        router.post(
                "/monitors", Role.EDITOR, request -> request.submit(() -> add(request), form -> show(request, form)));
    }

    private String add(PageRequest request) {
        Map<String, @Nullable Object> input = request.form().pick("url", "name");
        Target url = request.form().parse("url", CheckKinds::parse);
        MonitorForm.requireNew(request, queries, url);
        input.putIfAbsent("name", MonitorSpec.automaticName(url));
        return "/monitors/"
                + monitors.create(request.actor(), Node.of(input)).monitor().id();
    }

    private void show(PageRequest request, Form form) {
        Multiset<State> counts = queries.counts().byState(request.workspace());
        List<MonitorWithStatus> trouble = Stream.of(
                        Filter.only(Filter.Only.PARTIAL),
                        Filter.inState(State.BLOCKED),
                        Filter.inState(State.REDIRECTED),
                        Filter.inState(State.UNKNOWN))
                .filter(wanted -> counts.containsAll(wanted.states()))
                .flatMap(wanted -> queries.latestToChangeState(request.workspace(), wanted, SHOWN / 2).stream())
                .toList();
        List<MonitorWithStatus> down = counts.contains(State.DOWN)
                ? queries.latestToChangeState(request.workspace(), Filter.inState(State.DOWN), MAX_GROUPED)
                : List.of();
        Page<MonitorWithStatus> expiring = queries.expiries(request.workspace(), true, true, null);
        request.render(
                "home/home",
                new View(
                        request,
                        form,
                        health.problem().orElse(null),
                        notices.of(request, counts),
                        counts,
                        OutageGroup.of(down).stream().limit(SHOWN).toList(),
                        trouble,
                        new Page<>(first(expiring), expiring.total(), null),
                        MonitorTable.of(
                                queries,
                                scheduler,
                                first(queries.list(request.workspace(), Filter.ALL, null)),
                                request.now()),
                        !channels.all(request.workspace()).isEmpty(),
                        notices.watchdog() != null));
    }

    private static List<MonitorWithStatus> first(Page<MonitorWithStatus> page) {
        return page.items().stream().limit(SHOWN).toList();
    }
}

package com.vitrinaengine.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Multiset;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.input.Choices;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.core.state.State;
import com.vitrinaengine.engine.Parts;
import com.vitrinaengine.locations.RemoteProbe;
import com.vitrinaengine.monitors.Catalogue;
import com.vitrinaengine.monitors.Watched;
import com.vitrinaengine.optout.OptOut;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Page;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The home page: what is wrong now, then all monitors and a way to add one. */
public record Dashboard(Parts parts, Supplier<Optional<String>> configProblem) {
    private static final int TROUBLE_SHOWN = 8;

    /** Something about the instance that the operator should know. */
    public record Notice(
            boolean serious,
            String text,
            @Nullable String link,
            @Nullable String linkText) {}

    public record View(
            Visit visit,
            Form form,
            List<Notice> notices,
            Multiset<State> counts,
            List<Watched> trouble,
            Page<Watched> monitors,
            @Nullable String search,
            @Nullable String state) {
        public String link(@Nullable String toState, @Nullable String cursor) {
            StringJoiner query = new StringJoiner("&", "/?", "").setEmptyValue("/");
            Json.object("q", search, "state", toState, "cursor", cursor).forEach((name, value) -> {
                if (value != null) {
                    query.add(name + "=" + URLEncoder.encode(value.toString(), UTF_8));
                }
            });
            return query.toString();
        }

        public String self() {
            return link(state, visit.query("cursor"));
        }

        /** The worst state that any monitor is in, or up if all that were checked are. */
        public State overall() {
            return Stream.of(State.DOWN, State.BLOCKED, State.UNKNOWN, State.UP, State.PENDING)
                    .filter(counts::contains)
                    .findFirst()
                    .orElse(State.PAUSED);
        }

        public String headline() {
            int count = counts.count(overall());
            String subject = Text.count(count, "monitor") + (count == 1 ? " is " : " are ");
            return switch (overall()) {
                case DOWN -> subject + "down";
                case BLOCKED -> subject + "unreachable";
                case UNKNOWN -> subject + "not being observed";
                case UP ->
                    !trouble.isEmpty()
                            ? subject + "up, but not from everywhere"
                            : count > 1 && count == counts.size() ? "All " + subject + "up" : subject + "up";
                case PENDING -> "Waiting for the first results";
                case PAUSED -> "Every monitor is paused";
            };
        }
    }

    void register(Gate gate) {
        gate.get("/", visit -> show(visit, visit.form()));
        gate.post("/monitors", visit -> visit.submit(() -> add(visit), form -> show(visit, form)));
    }

    private String add(Visit visit) {
        WebUrl url = visit.form().parse("url", WebUrl::parse);
        Map<String, @Nullable Object> input = visit.form().pick("url", "name");
        input.putIfAbsent("name", Text.clean(url.authority() + (url.path().equals("/") ? "" : url.path()), 100));
        return "/monitors/"
                + parts.engine()
                        .monitors()
                        .create(visit.workspace(), Node.of(input))
                        .monitor()
                        .id();
    }

    private void show(Visit visit, Form form) {
        Catalogue catalogue = parts.catalogue();
        Multiset<State> counts = catalogue.countByState(visit.workspace());
        List<Watched> trouble = Stream.of(
                        Catalogue.Filter.inState(State.DOWN),
                        Catalogue.Filter.PARTIAL,
                        Catalogue.Filter.inState(State.BLOCKED),
                        Catalogue.Filter.inState(State.UNKNOWN))
                .filter(wanted -> counts.containsAll(wanted.states()))
                .flatMap(wanted -> catalogue.list(visit.workspace(), wanted, null).items().stream())
                .distinct()
                .limit(TROUBLE_SHOWN)
                .toList();
        String state = visit.query("state");
        Catalogue.Filter filter = new Catalogue.Filter(
                state == null ? Set.of() : Choices.someOf(State.class, state), null, visit.query("q"), false, false);
        Pages.render(
                visit.context(),
                "dashboard",
                new View(
                        visit,
                        form,
                        notices(visit, !counts.isEmpty()),
                        counts,
                        trouble,
                        catalogue.list(visit.workspace(), filter, visit.query("cursor")),
                        filter.text(),
                        state));
    }

    private List<Notice> notices(Visit visit, boolean anyMonitor) {
        List<Notice> notices = new ArrayList<>();
        parts.engine()
                .stall()
                .ifPresent(stall -> notices.add(new Notice(true, stall + " Its log says why.", null, null)));
        if (parts.engine().offline()) {
            notices.add(new Notice(
                    true,
                    "The probe has lost its network. Sites that it cannot reach count as not observed.",
                    null,
                    null));
        }
        List<String> failing = parts.deliveries().failingChannels(visit.workspace());
        if (!failing.isEmpty()) {
            notices.add(new Notice(
                    true,
                    "Alerts are not arriving at " + Text.clean(String.join(", ", failing), 200) + ".",
                    "/channels",
                    "See the deliveries"));
        }
        if (anyMonitor && parts.channels().all(visit.workspace()).isEmpty()) {
            notices.add(new Notice(false, "Nobody is told when a site goes down.", "/channels", "Add a webhook"));
        }
        if (visit.actor().administrator()) {
            configProblem
                    .get()
                    .ifPresent(problem -> notices.add(new Notice(
                            true,
                            "The config file was not applied, and the last good one keeps running. " + problem,
                            null,
                            null)));
            parts.probes().list(visit.actor()).stream()
                    .filter(RemoteProbe::announcedDown)
                    .forEach(probe -> notices.add(new Notice(
                            true,
                            "The probe " + probe.location().name() + " is not working.",
                            "/probes",
                            "See the probes")));
            long requests = parts.optOuts()
                    .list(visit.actor(), Set.of(OptOut.Stage.REQUESTED), null)
                    .total();
            if (requests > 0) {
                notices.add(new Notice(
                        true,
                        "Waiting for your answer: " + Text.count(requests, "request") + " to stop checks.",
                        "/opt-outs",
                        "Review"));
            }
            if (!parts.identity().chosen() || !parts.identity().publicUrl().secure()) {
                notices.add(new Notice(
                        false,
                        "Sites cannot verify this monitor yet. Start it with an HTTPS --public-url, then run vitrina doctor.",
                        "/bot",
                        "What sites see"));
            }
        }
        return notices;
    }
}

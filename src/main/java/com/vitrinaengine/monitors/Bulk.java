package com.vitrinaengine.monitors;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.check.CheckKind;
import com.vitrinaengine.check.CheckKinds;
import com.vitrinaengine.check.CheckSettings;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.input.Choices;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.core.net.Target;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Dialect;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Page;
import com.vitrinaengine.store.Randoms;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** Adding and changing many monitors at once, each time in one transaction. */
public final class Bulk {
    static final int MAX_URLS = 5000;

    private static final List<String> OWN_KEYS =
            List.of("add_tags", "remove_tags", "delete", "redirect", "expect_count", "ids", "expect_digest");

    /** As many ids as fit in a form. */
    private static final int MAX_IDS = 10_000;

    private final Database database;
    private final Monitors monitors;

    private final Time time;

    /** @param skipped those that were monitored already, that the config file defines, whose stored settings are damaged, or that have no redirect to settle */
    public record Done(int changed, int skipped) {}

    /**
     * The monitors that match at one moment, and the keys by which a later change reaches those and no others.
     *
     * @param names of the first few
     */
    public record Selection(int count, List<String> names, Map<String, String> keys) {}

    Bulk(Database database, Monitors monitors, Time time) {
        this.database = database;
        this.monitors = monitors;

        this.time = time;
    }

    /** From {@code urls}, a list or one a line, and any further keys of a monitor, which all of them get. */
    public Done add(Actor actor, Node input) {
        Fields fields = new Fields(
                input,
                "The request",
                Stream.concat(Stream.of("urls"), MonitorSpec.OPTIONS.stream()).toList());
        List<String> lines = fields.list("urls", text -> text, MAX_URLS).orElse(List.of()).stream()
                .flatMap(text -> text.isEmpty() ? Stream.of("") : text.lines())
                .toList();
        Set<Target> urls = new LinkedHashSet<>();
        for (int i = 0; i < lines.size() && urls.size() <= MAX_URLS; i++) {
            try {
                if (!lines.get(i).isBlank() && !lines.get(i).strip().startsWith("#")) {
                    urls.add(CheckKinds.parse(lines.get(i)));
                }
            } catch (InvalidInput e) {
                throw InvalidInput.about("urls", "Nothing was added, because of line {0}. {1}", i + 1, e.phrase());
            }
        }
        if (urls.isEmpty() || urls.size() > MAX_URLS) {
            throw InvalidInput.about("urls", "Give 1 to {0}, one a line.", Phrase.count(MAX_URLS, "URL"));
        }
        MonitorDefaults defaults = monitors.defaults().of(actor.workspace()).defaults();
        Map<CheckKind, MonitorSpec> patterns = new HashMap<>();
        urls.forEach(url -> patterns.computeIfAbsent(
                CheckKinds.of(url), kind -> defaults.start(url).withOptions(fields)));
        return addMissing(
                actor,
                urls.stream()
                        .map(url -> requireNonNull(patterns.get(CheckKinds.of(url)))
                                .withUrl(url)
                                .withName(MonitorSpec.automaticName(url)))
                        .toList());
    }

    /** Skips those whose URL the workspace monitors already. */
    public Done addMissing(Actor actor, List<MonitorSpec> wanted) {
        return monitors.write(handle -> {
            Set<String> known = handle.select(
                            "SELECT url FROM monitors WHERE life = 'active' AND workspace = ? AND url "
                                    + Dialect.of(handle).inTexts(),
                            actor.workspace(),
                            Json.write(Lists.transform(wanted, it -> it.url().toString())))
                    .mapTo(String.class)
                    .set();
            List<MonitorSpec> specs = wanted.stream()
                    .filter(it -> !known.contains(it.url().toString()))
                    .toList();
            monitors.addAll(handle, actor, specs);
            return new Done(specs.size(), known.size());
        });
    }

    public Selection select(long workspace, Filter filter) {
        return select(handle -> filter.query(
                handle, "SELECT m.id, m.name FROM monitors m", " ORDER BY m.serial", workspace, time.now()));
    }

    public Selection select(long workspace, List<String> ids) {
        return select(handle -> handle.select(
                "SELECT id, name FROM monitors WHERE life IN ('active', 'archived') AND workspace = ? AND id "
                        + Dialect.of(handle).inTexts() + " ORDER BY serial",
                workspace,
                Json.write(ids)));
    }

    private Selection select(Function<Handle, org.jdbi.v3.core.statement.Query> query) {
        record Row(String id, String name) {}
        List<Row> rows = database.read(handle -> query.apply(handle)
                .map((row, context) -> new Row(row.getString("id"), row.getString("name")))
                .list());
        List<String> ids = Lists.transform(rows, Row::id);
        return new Selection(
                rows.size(),
                rows.stream().limit(Page.SIZE).map(Row::name).toList(),
                rows.size() <= MAX_IDS ? Map.of("ids", String.join(" ", ids)) : Map.of("expect_digest", digest(ids)));
    }

    /**
     * Sets keys on, tags, deletes or settles the redirect of everything that matches. With {@code ids}, of those among them;
     * with {@code expect_count} or {@code expect_digest}, only if what matches is as expected.
     */
    public Done change(Actor actor, Filter filter, Node input) {
        Fields fields = new Fields(
                input,
                "The request",
                Stream.concat(OWN_KEYS.stream(), MonitorSpec.OPTIONS.stream()).toList());
        List<String> adding =
                fields.list("add_tags", Fields::name, MonitorSpec.MAX_LIST).orElse(List.of());
        List<String> removing =
                fields.list("remove_tags", Fields::name, MonitorSpec.MAX_LIST).orElse(List.of());
        boolean delete = fields.optional("delete", Fields::flag).orElse(false);
        RedirectChoice choice = choice(fields).orElse(null);
        Optional<Integer> expected = fields.optional("expect_count", Fields.integer(0, Monitors.LIMIT));
        List<String> ids = fields.list("ids", Fields::name, MAX_IDS, List.of());
        CheckSettings.parseAhead(fields);
        return monitors.write(handle -> {
            List<Monitor> matching = filter.query(
                            handle,
                            MonitorRows.select(handle),
                            (fields.has("ids")
                                            ? " AND m.id " + Dialect.of(handle).inTexts(":ids")
                                            : "") + " ORDER BY m.serial",
                            actor.workspace(),
                            time.now())
                    .bind("ids", Json.write(ids))
                    .map((row, context) -> MonitorRows.monitor(row))
                    .list();
            if (expected.filter(count -> count != matching.size()).isPresent()) {
                throw InvalidInput.of(
                        "Nothing was changed, because the number of monitors that match is now {0}.", matching.size());
            }
            if (fields.optional("expect_digest", Fields::name)
                    .filter(digest -> !digest.equals(digest(Lists.transform(matching, Monitor::id))))
                    .isPresent()) {
                throw new InvalidInput("Nothing was changed, because other monitors match now.");
            }
            if (choice != null) {
                Set<Long> serials = matching.stream().map(Monitor::serial).collect(Collectors.toSet());
                int settled = monitors.redirects()
                        .settle(
                                handle,
                                actor,
                                choice,
                                it -> serials.contains(it.monitor().serial()));
                return new Done(settled, matching.size() - settled);
            }
            List<Monitor> open = matching.stream()
                    .filter(monitor -> !monitor.fromConfig() || (delete && monitor.life() == Monitor.Life.ARCHIVED))
                    .filter(monitor -> monitor.damage() == null || delete || fields.has("paused"))
                    .toList();
            List<MonitorWriter.Edit> edits = open.stream()
                    .map(monitor -> new MonitorWriter.Edit(
                            monitor,
                            delete
                                    ? monitor.with(Monitor.Life.DELETED, monitor.spec())
                                    : monitor.with(
                                            monitor.life(),
                                            monitor.damage() != null
                                                    ? monitor.spec().pausedBy(fields)
                                                    : monitor.spec()
                                                            .withOptions(fields)
                                                            .retagged(adding, removing))))
                    .filter(edit -> !edit.before().equals(edit.after()))
                    .toList();
            monitors.writer(handle, actor.workspace()).change(edits);
            edits.forEach(edit -> monitors.note(handle, actor, edit));
            return new Done(edits.size(), matching.size() - open.size());
        });
    }

    private static String digest(List<String> ids) {
        return Randoms.digest(String.join(" ", ids));
    }

    private static Optional<RedirectChoice> choice(Fields fields) {
        Optional<RedirectChoice> choice =
                fields.optional("redirect", word -> Choices.oneOf(RedirectChoice.class, word));
        if (choice.isPresent()
                && Stream.concat(OWN_KEYS.stream(), MonitorSpec.OPTIONS.stream())
                        .anyMatch(key -> fields.has(key) && !key.matches("redirect|ids|expect_count|expect_digest"))) {
            throw fields.invalid(
                    "redirect", "It cannot be combined with other changes. Send those in a request of their own.");
        }
        return choice;
    }
}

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
import com.vitrinaengine.monitors.spec.MonitorDefaults;
import com.vitrinaengine.monitors.spec.MonitorSpec;
import com.vitrinaengine.monitors.spec.RedirectChoice;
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
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** Adding and changing many monitors at once, each time in one transaction. */
public record Bulk(Database database, Monitors monitors, Time time) {
    static final int MAX_URLS = 5000;

    private static final List<String> CHANGE_KEYS = Stream.concat(
                    Stream.of("add_tags", "remove_tags", "delete", "redirect", "expect_count", "ids", "expect_digest"),
                    MonitorSpec.OPTIONS.stream())
            .toList();

    /** The most ids in one request, which is as many as fit in a form. */
    private static final int MAX_IDS = 10_000;

    /**
     * @param skipped the monitors whose URL was monitored already, that the config file defines, whose stored settings are
     *     damaged, or that do not redirect
     */
    public record Done(int changed, int skipped) {}

    /**
     * The monitors that match at one moment.
     *
     * @param names the names of the first few
     * @param keys the keys that make a later change reach these monitors and no others
     */
    public record Selection(int count, List<String> names, Map<String, String> keys) {}

    /** Adds a monitor for each of the {@code urls}, given as a list or one a line. All of the monitors get the input's other keys. */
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
        // The options are parsed once for each kind, not once for each URL.
        Map<CheckKind, MonitorSpec> specsByKind = new HashMap<>();
        urls.forEach(url -> specsByKind.computeIfAbsent(
                CheckKinds.of(url), kind -> defaults.start(url).withOptions(fields)));
        List<MonitorSpec> specs = urls.stream()
                .map(url -> requireNonNull(specsByKind.get(CheckKinds.of(url)))
                        .withUrl(url)
                        .withName(MonitorSpec.automaticName(url)))
                .toList();
        return addMissing(actor, specs);
    }

    /** Adds the monitors whose URL the workspace does not monitor yet. */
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
        return select(handle -> filter.select(handle, workspace, time.now()));
    }

    public Selection select(long workspace, List<String> ids) {
        return select(handle -> new MonitorSelect(handle)
                .where("m.life IN ('active', 'archived') AND m.workspace = ?", workspace)
                .withIds(ids));
    }

    private Selection select(Function<Handle, MonitorSelect> query) {

        List<MonitorRef> rows = database.read(handle -> query.apply(handle).refs("ORDER BY m.serial"));
        List<String> ids = Lists.transform(rows, MonitorRef::id);
        return new Selection(
                rows.size(),
                rows.stream().limit(Page.SIZE).map(MonitorRef::name).toList(),
                rows.size() <= MAX_IDS ? Map.of("ids", String.join(" ", ids)) : Map.of("expect_digest", digest(ids)));
    }

    /**
     * Edits, tags or deletes all monitors that match, or applies a choice to their redirects. The key {@code ids} narrows the
     * match. With {@code expect_count} or {@code expect_digest}, nothing is changed unless the match is as expected.
     */
    public Done change(Actor actor, Filter filter, Node input) {
        Fields fields = new Fields(input, "The request", CHANGE_KEYS);
        List<String> adding = fields.list("add_tags", Fields::name, MonitorSpec.MAX_LIST, List.of());
        List<String> removing = fields.list("remove_tags", Fields::name, MonitorSpec.MAX_LIST, List.of());
        boolean delete = fields.optional("delete", Fields::flag).orElse(false);
        RedirectChoice choice = choice(fields).orElse(null);
        Optional<Integer> expected = fields.optional("expect_count", Fields.integer(0, Monitors.LIMIT));
        List<String> ids = fields.list("ids", Fields::name, MAX_IDS, List.of());
        CheckSettings.parseAhead(fields);
        return monitors.write(handle -> {
            MonitorSelect select = filter.select(handle, actor.workspace(), time.now());
            if (fields.has("ids")) {
                select.withIds(ids);
            }
            List<Monitor> matching = select.monitors("ORDER BY m.serial");
            if (expected.isPresent() && expected.get() != matching.size()) {
                throw InvalidInput.of(
                        "Nothing was changed, because the number of monitors that match is now {0}.", matching.size());
            }
            Optional<String> digest = fields.optional("expect_digest", Fields::name);
            if (digest.isPresent() && !digest.get().equals(digest(Lists.transform(matching, Monitor::id)))) {
                throw new InvalidInput("Nothing was changed, because other monitors match now.");
            }
            if (choice != null) {
                Set<Long> serials = matching.stream().map(Monitor::serial).collect(Collectors.toSet());
                Predicate<Redirects.Redirect> chosen =
                        it -> serials.contains(it.monitor().serial());
                int changed = monitors.redirects().applyChoice(handle, actor, choice, chosen);
                return new Done(changed, matching.size() - changed);
            }
            List<Monitor> editable = matching.stream()
                    .filter(monitor -> !monitor.fromConfig() || (delete && monitor.life() == Monitor.Life.ARCHIVED))
                    .filter(monitor -> monitor.damage() == null || delete || fields.has("paused"))
                    .toList();
            UnaryOperator<MonitorSpec> edit = spec -> spec.withOptions(fields).retagged(adding, removing);
            List<MonitorEdit> edits = editable.stream()
                    .map(it -> delete
                            ? MonitorEdit.of(it, Monitor.Life.DELETED)
                            : MonitorEdit.of(
                                    it,
                                    it.damage() == null
                                            ? edit.apply(it.spec())
                                            : it.spec().pausedBy(fields)))
                    .toList();
            return new Done(monitors.change(handle, actor, edits), matching.size() - editable.size());
        });
    }

    private static String digest(List<String> ids) {
        return Randoms.digest(String.join(" ", ids));
    }

    private static Optional<RedirectChoice> choice(Fields fields) {
        Optional<RedirectChoice> choice =
                fields.optional("redirect", word -> Choices.oneOf(RedirectChoice.class, word));
        if (choice.isPresent()
                && fields.keys().stream().anyMatch(key -> !key.matches("redirect|ids|expect_count|expect_digest"))) {
            throw fields.invalid(
                    "redirect", "It cannot be combined with other changes. Send those in a request of their own.");
        }
        return choice;
    }
}

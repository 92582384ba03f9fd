package com.vitrinaengine.web.monitors;

import static com.vitrinaengine.text.Words.t;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.ObjectArrays;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.core.Names;
import com.vitrinaengine.core.input.Choices;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.core.state.State;
import com.vitrinaengine.monitors.Bulk;
import com.vitrinaengine.monitors.DeletedMonitors;
import com.vitrinaengine.monitors.Filter;
import com.vitrinaengine.monitors.MonitorOrder;
import com.vitrinaengine.monitors.MonitorQueries;
import com.vitrinaengine.monitors.MonitorWithStatus;
import com.vitrinaengine.scheduling.Scheduler;
import com.vitrinaengine.store.Page;
import com.vitrinaengine.web.Form;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The lists of monitors (active and deleted), and bulk changes to the ticked or matching monitors. */
public record MonitorListPages(MonitorQueries queries, Scheduler scheduler, Bulk bulk, DeletedMonitors deleted) {
    /** Followed by a monitor's id, this names the monitor's tick box. */
    public static final String PICK = "pick:";

    private static final int GROUPS_A_PAGE = 20;
    private static final int ROWS_A_GROUP = 5;
    private static final List<String> KEPT = Stream.concat(Filter.PARAMETERS.stream(), Stream.of("sort", "group"))
            .toList();

    /**
     * @param counts the monitors by state that match the filter apart from its state
     * @param groups a single group without a heading, unless the list is grouped by tag
     */
    public record MonitorsView(
            PageRequest request,
            Multiset<State> counts,
            List<String> tags,
            MonitorOrder order,
            long total,
            List<TagGroup> groups,
            @Nullable String next) {
        /** A link to the list with some parameters changed, and without the report of the last bulk change. */
        public String link(@Nullable Object... changes) {
            return request.link(
                    ObjectArrays.concat(new @Nullable Object[] {"done", null, "skipped", null}, changes, Object.class));
        }

        /** The query parameters that the search form must pass on in hidden fields. */
        public List<String> hiddenParameters() {
            return KEPT.stream()
                    .filter(name -> !name.matches("q|tag|sort|group") && request.query(name) != null)
                    .toList();
        }
    }

    /** @param link to the whole group; null if the list is not grouped */
    public record TagGroup(
            String heading,
            Multiset<State> counts,
            @Nullable String link,
            MonitorTable table) {}

    public record BulkChangeView(PageRequest request, Form form, Bulk.Selection selection) {}

    public record DeletedView(PageRequest request, Page<DeletedMonitors.Deleted> page) {}

    public void register(PageRouter router) {
        PageRouter.ForRole viewer = router.forRole(Role.VIEWER);
        PageRouter.ForRole editor = router.forRole(Role.EDITOR);
        viewer.page("/monitors", "monitors/monitors", this::list);
        editor.post("/monitors/picked", this::picked);
        editor.get("/monitors/bulk", request -> showChange(request, request.form()));
        editor.submit(
                "/monitors/bulk",
                request -> listPathWithCounts(request, change(request, request.form())),
                this::showChange);
        editor.page(
                "/monitors/deleted",
                "monitors/deleted",
                request -> new DeletedView(request, deleted.list(request.workspace(), request.query("cursor"))));
        editor.post("/monitors/restore", request -> deleted.restore(request.actor(), ids(request.form())), "/monitors");
        editor.post(
                "/monitors/{id}/erase", request -> deleted.erase(request.actor(), request.id()), "/monitors/deleted");
    }

    private MonitorsView list(PageRequest request) {
        Filter filter = Filter.read(request::query);
        MonitorOrder order = Choices.oneOf(MonitorOrder.class, requireNonNullElse(request.query("sort"), "added"));
        Multiset<State> counts = queries.counts().byState(request.workspace(), filter.inAnyState());
        List<String> tags = queries.tags(request.workspace());
        if (request.query("group") == null
                || filter.tag() != null
                || filter.only().contains(Filter.Condition.UNTAGGED)) {
            Page<MonitorWithStatus> page = queries.sorted(request.workspace(), filter, order, request.query("cursor"));
            TagGroup all =
                    new TagGroup("", counts, null, MonitorTable.of(queries, scheduler, page.items(), request.now()));
            return new MonitorsView(request, counts, tags, order, page.total(), List.of(all), page.next());
        }
        Map<List<String>, Multiset<State>> byTags = queries.counts().byTags(request.workspace(), filter);
        Map<String, Multiset<State>> byTag = new TreeMap<>(Names.ORDER);
        byTags.forEach((list, states) -> (list.isEmpty() ? List.of("") : list)
                .forEach(tag -> byTag.computeIfAbsent(tag, any -> EnumMultiset.create(State.class))
                        .addAll(states)));
        long offset = Math.max(0, Page.position(request.query("cursor"), 0));
        List<TagGroup> groups = byTag.entrySet().stream()
                .sorted(Comparator.comparing((Map.Entry<String, Multiset<State>> it) ->
                                !it.getValue().contains(State.DOWN))
                        .thenComparing(it -> it.getKey().isEmpty()))
                .skip(offset)
                .limit(GROUPS_A_PAGE)
                .map(it -> group(request, filter, order, Strings.emptyToNull(it.getKey()), it.getValue()))
                .toList();
        long total = byTags.values().stream().mapToLong(Multiset::size).sum();
        String next = byTag.size() > offset + GROUPS_A_PAGE ? String.valueOf(offset + GROUPS_A_PAGE) : null;
        return new MonitorsView(request, counts, tags, order, total, groups, next);
    }

    /** @param tag null for the monitors without tags */
    private TagGroup group(
            PageRequest request, Filter filter, MonitorOrder order, @Nullable String tag, Multiset<State> counts) {
        List<MonitorWithStatus> first = queries.sorted(request.workspace(), filter.tagged(tag), order, null)
                .first(ROWS_A_GROUP);
        return new TagGroup(
                tag == null ? t("No tag") : tag,
                counts,
                request.link("tag", tag, "untagged", tag == null ? true : null, "done", null),
                MonitorTable.of(queries, scheduler, first, request.now()));
    }

    /**
     * Handles the buttons under the list: pauses or resumes the selected monitors, or shows the form to change them.
     */
    private void picked(PageRequest request) {
        Form form = request.form();
        Filter filter = Filter.read(request::query);
        Bulk.Selection selection = form.isTicked("all")
                ? bulk.select(request.workspace(), filter)
                : bulk.select(request.workspace(), List.copyOf(form.ticked(PICK)));
        if (selection.count() == 0) {
            request.goTo(request.linkTo("/monitors"));
        } else if (form.value("paused").isEmpty()) {
            request.render("monitors/bulk", new BulkChangeView(request, Form.EMPTY, selection));
        } else {
            Map<String, String> asked = new HashMap<>(selection.keys());
            asked.put("paused", form.value("paused"));
            request.goTo(listPathWithCounts(request, change(request, Form.of(asked))));
        }
    }

    /**
     * Changes the monitors that the page showed, even if they no longer match the filter. An empty field changes
     * nothing.
     */
    private Bulk.Done change(PageRequest request, Form form) {
        Map<String, @Nullable Object> changes =
                form.pick("expect_digest", "delete", "paused", "interval", "timeout", "confirm_after", "expect_status");
        changes.values().removeIf(Objects::isNull);
        Stream.of("add_tags", "remove_tags", "channels", "locations")
                .filter(name -> !form.lines(name).isEmpty())
                .forEach(name -> changes.put(name, form.lines(name)));
        Filter filter = Filter.read(request::query);
        if (changes.containsKey("expect_digest")) {
            return bulk.change(request.actor(), filter, Node.of(changes));
        }
        changes.put("ids", ids(form));
        return bulk.change(request.actor(), filter.widened(), Node.of(changes));
    }

    private static List<String> ids(Form form) {
        return Splitter.on(' ').omitEmptyStrings().splitToList(form.value("ids"));
    }

    /** The path of the list with the request's filters, and the counts to report there. */
    static String listPathWithCounts(PageRequest request, Bulk.Done done) {
        return request.linkTo("/monitors", "done", done.changed(), "skipped", done.skipped());
    }

    private void showChange(PageRequest request, Form form) {
        Bulk.Selection selection = form.value("ids").isEmpty()
                ? bulk.select(request.workspace(), Filter.read(request::query))
                : bulk.select(request.workspace(), ids(form));
        request.render("monitors/bulk", new BulkChangeView(request, form, selection));
    }
}

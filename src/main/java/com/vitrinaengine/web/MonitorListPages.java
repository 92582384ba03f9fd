package com.vitrinaengine.web;

import com.google.common.collect.Multiset;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.core.state.State;
import com.vitrinaengine.monitors.Bulk;
import com.vitrinaengine.monitors.Catalogue;
import com.vitrinaengine.monitors.Filter;
import com.vitrinaengine.monitors.Watched;
import com.vitrinaengine.store.Page;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table of monitors, changing all that match its filter, and adding many. */
public record MonitorListPages(Catalogue catalogue, Bulk bulk) {
    public record View(
            Visit visit, Multiset<State> counts, List<String> tags, Page<Watched> page, MonitorTable table) {}

    public record Change(Visit visit, Form form, Page<Watched> matching) {}

    public record Paste(Visit visit, Form form) {}

    void register(Gate gate) {
        gate.get("/monitors", Role.VIEWER, visit -> {
            Page<Watched> page = catalogue.list(visit.workspace(), Filter.read(visit::query), visit.query("cursor"));
            visit.render(
                    "monitors",
                    new View(
                            visit,
                            catalogue.countByState(visit.workspace()),
                            catalogue.tags(visit.workspace()),
                            page,
                            MonitorTable.of(catalogue, page.items(), visit.now())));
        });
        gate.get("/monitors/bulk", Role.EDITOR, visit -> showChange(visit, visit.form()));
        gate.post(
                "/monitors/bulk",
                Role.EDITOR,
                visit -> visit.submit(
                        () -> report(bulk.change(visit.actor(), Filter.read(visit::query), changes(visit.form()))),
                        form -> showChange(visit, form)));
        gate.get("/monitors/batch", Role.EDITOR, visit -> visit.render("paste", new Paste(visit, visit.form())));
        gate.post(
                "/monitors/batch",
                Role.EDITOR,
                visit -> visit.submit(
                        () -> {
                            Map<String, @Nullable Object> input = visit.form().pick("urls", "interval");
                            input.put("tags", visit.form().words("tags"));
                            return report(bulk.add(visit.actor(), Node.of(input)));
                        },
                        form -> visit.render("paste", new Paste(visit, form))));
    }

    /** Here an empty field means "leave it as it is". */
    private static Node changes(Form form) {
        Map<String, @Nullable Object> changes =
                form.pick("expect_count", "delete", "paused", "interval", "timeout", "confirm_after", "expect_status");
        changes.values().removeIf(Objects::isNull);
        Stream.of("add_tags", "remove_tags", "channels", "locations")
                .filter(name -> !form.words(name).isEmpty())
                .forEach(name -> changes.put(name, form.words(name)));
        return Node.of(changes);
    }

    static String report(Bulk.Done done) {
        return "/monitors?done=" + done.changed() + "&skipped=" + done.skipped();
    }

    private void showChange(Visit visit, Form form) {
        visit.render(
                "bulk", new Change(visit, form, catalogue.list(visit.workspace(), Filter.read(visit::query), null)));
    }
}

package com.vitrinaengine.importer.kuma;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.history.ImportedHistory;
import com.vitrinaengine.importer.translation.Draft;
import com.vitrinaengine.importer.translation.ImportPlan;
import com.vitrinaengine.importer.translation.Item;
import com.vitrinaengine.importer.translation.MonitorDraft;
import com.vitrinaengine.importer.translation.Translation;
import com.vitrinaengine.statuspage.StatusPage;
import com.vitrinaengine.store.JsonObject;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Uptime Kuma's monitors, and the groups, notifications, status pages and maintenance that refer to them. */
public final class Kuma {
    private static final int MAX_NESTING = 50;

    private final Translation translation = new Translation();
    private final Map<String, Item> groups = new HashMap<>();
    private final Map<String, Optional<String>> channels = new HashMap<>();

    /** The imported monitors' names, by Kuma's id of each monitor and of each group that holds it. */
    private final SetMultimap<String, String> members = LinkedHashMultimap.create();

    private Kuma() {}

    /** @param history by the monitor's id */
    public static ImportPlan read(Node backup, Map<String, ImportedHistory> history) {
        return new Kuma().translate(new Item(backup), history);
    }

    private ImportPlan translate(Item backup, Map<String, ImportedHistory> history) {
        List<Item> all = backup.children("monitorList");
        Translation.requireFew(all.size());
        for (Item notification : backup.children("notificationList")) {
            channels.put(
                    notification.text("id"),
                    translation.channel(notification.text("name"), draft -> KumaChannels.read(notification, draft)));
        }
        all.stream().filter(Kuma::isGroup).forEach(group -> groups.put(group.text("id"), group));
        for (Item monitor : all) {
            if (isGroup(monitor)) {
                translation.remark(
                        "group",
                        monitor.text("name"),
                        Phrase.of("It is a tag on its monitors, and each of them alerts whoever the group did."));
                continue;
            }
            List<Item> lineage = lineage(monitor);
            translation
                    .monitor(monitor.text("name"), draft -> monitor(lineage, draft))
                    .ifPresent(ours -> {
                        lineage.forEach(it -> members.put(it.text("id"), ours));
                        Optional.ofNullable(history.get(monitor.text("id")))
                                .ifPresent(past -> translation.history(ours, past));
                    });
        }
        backup.children("statusPageList")
                .forEach(page -> translation.page(page.text("slug"), draft -> page(page, draft)));
        for (Item window : backup.children("maintenanceList")) {
            List<String> covered = window.children("monitors").stream()
                    .flatMap(link -> members.get(link.text("monitor_id")).stream())
                    .distinct()
                    .toList();
            translation.window(
                    window.text("title"),
                    draft -> KumaMaintenance.read(window, covered, backup.text("serverTimezone", "UTC"), draft));
        }
        return translation.plan("Uptime Kuma");
    }

    private static boolean isGroup(Item monitor) {
        return monitor.text("type").equalsIgnoreCase("group");
    }

    /** The monitor, and then the groups above it. */
    private List<Item> lineage(Item monitor) {
        return Stream.iterate(
                        monitor,
                        Objects::nonNull,
                        item -> groups.get(requireNonNull(item).text("parent")))
                .limit(MAX_NESTING)
                .toList();
    }

    /** A group in Kuma goes down and notifies when one of its monitors does, so each monitor gets its groups' channels. */
    private void monitor(List<Item> lineage, MonitorDraft draft) {
        Item monitor = lineage.get(0);
        KumaChecks.read(monitor, draft);
        monitor.children("tags")
                .forEach(tag -> draft.tag(tag.text("name") + (tag.has("value") ? ":" + tag.text("value") : "")));
        lineage.stream().skip(1).forEach(group -> draft.tag(group.text("name")));
        draft.set("paused", lineage.stream().anyMatch(it -> !it.flag("active", true)));
        draft.describe(monitor.prose("description"));
        if (lineage.stream().anyMatch(it -> it.number("resendInterval", 0) > 0)) {
            draft.losesAlerts("Its reminders were left out. Here they are a channel's remind_every.");
        }
        translation.route(
                draft,
                lineage.stream()
                        .map(it -> it.child("notificationIDList"))
                        .flatMap(links -> links.keys().stream().filter(id -> links.flag(id, false)))
                        .distinct()
                        .map(id -> channels.getOrDefault(id, Optional.empty()))
                        .toList());
    }

    private void page(Item page, Draft draft) {
        Map<String, Map<String, @Nullable Object>> services = new LinkedHashMap<>();
        Set<String> linked = new HashSet<>();
        for (Item section : byWeight(page.children("groups"))) {
            for (Item link : byWeight(section.children("monitors"))) {
                if (!linked.add(link.text("monitor_id"))) {
                    continue;
                }
                Item group = groups.get(link.text("monitor_id"));
                Set<String> shown = members.get(link.text("monitor_id"));
                if (shown.isEmpty()) {
                    draft.note("It shows only the monitors that were brought over.");
                } else if (group != null) {
                    draft.note(
                            "Where it showed a group, it lists the group's monitors. Look at their names before you publish it.");
                }
                // Kuma showed a monitor's own name, but not the names of those within a group.
                shown.forEach(monitor -> services.putIfAbsent(
                        monitor,
                        new JsonObject()
                                .with("monitor", monitor)
                                .with("name", group == null ? monitor : null)
                                .with("group", Strings.emptyToNull((group == null ? section : group).text("name")))));
            }
        }
        if (services.size() > StatusPage.MAX_SERVICES) {
            draft.note("It shows only its first {0} services.", StatusPage.MAX_SERVICES);
        }
        draft.set(
                "services",
                services.values().stream().limit(StatusPage.MAX_SERVICES).toList());
        draft.copy("title", page, "title");
        draft.copy("banner", page, "description");
        draft.copy("footer", page, "footer_text");
        List<String> domains =
                page.children("domains").stream().map(it -> it.text("domain")).toList();
        if (!domains.isEmpty()) {
            draft.set("domain", domains.get(0));
            draft.note(
                    "Its domain is {0}. Point that at Vitrina once the page is published.", Text.quote(domains.get(0)));
        }
        if (page.has("description")) {
            draft.note("Its description is now its banner.");
        }
        draft.leftOut(Stream.concat(
                        Stream.of("custom_css", "incidents").filter(page::has),
                        domains.stream().skip(1))
                .toList());
        draft.note("It is not public until you publish it.");
    }

    private static List<Item> byWeight(List<Item> items) {
        return items.stream()
                .sorted(Comparator.comparingDouble(item -> item.number("weight", 0)))
                .toList();
    }
}

package com.vitrinaengine.importer;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Preferences;
import com.vitrinaengine.accounts.Workspaces;
import com.vitrinaengine.alerting.catalog.AlertChannel;
import com.vitrinaengine.alerting.catalog.ChannelSpec;
import com.vitrinaengine.config.Config;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.UniqueNames;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.core.net.Target;
import com.vitrinaengine.definitions.Definition;
import com.vitrinaengine.definitions.Definitions;
import com.vitrinaengine.definitions.Kind;
import com.vitrinaengine.definitions.Stored;
import com.vitrinaengine.history.ImportedHistory;
import com.vitrinaengine.importer.translation.ImportNote;
import com.vitrinaengine.importer.translation.ImportPlan;
import com.vitrinaengine.importer.translation.Item;
import com.vitrinaengine.importer.translation.Translation;
import com.vitrinaengine.monitors.Inventory;
import com.vitrinaengine.monitors.MonitorDefaults;
import com.vitrinaengine.monitors.MonitorSpec;
import com.vitrinaengine.monitors.ResolverGrant;
import com.vitrinaengine.monitors.WorkspaceDefaults;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** One import into a workspace. It only adds: what is there already is skipped, and never changed. */
final class WorkspaceImport {
    private final WorkspaceTransfer transfer;
    private final Handle handle;
    private final Actor actor;
    private final ImportPlan plan;
    private final Map<String, String> unset;

    /** By the names in the file, what stands for each in the workspace. A channel that was refused has nothing. */
    private final Map<String, Optional<String>> channels = new HashMap<>();

    private final Map<String, String> monitors = new HashMap<>();
    private final Set<String> refusedMonitors = new HashSet<>();
    private final Map<List<String>, ImportNote> outcomes = new LinkedHashMap<>();

    WorkspaceImport(WorkspaceTransfer transfer, Handle handle, Actor actor, ImportPlan plan) {
        this.transfer = transfer;
        this.handle = handle;
        this.actor = actor;
        this.plan = plan;
        unset = plan.config().unset().stream()
                .collect(Collectors.toMap(Node.Unset::text, Node.Unset::variable, (one, other) -> one));
    }

    ImportPlan run() {
        Config config = plan.config();
        if (config.preferences() != null) {
            preferences(config.preferences());
        }
        if (config.defaults() != null) {
            defaults(config.defaults());
        }
        channels(config.channels());
        monitors(config.monitors());
        history();
        definitions(transfer.maintenance(), config.maintenance());
        definitions(transfer.pages(), config.statusPages());
        definitions(transfer.reportSchedules(), config.monthlyReports());
        List<ImportNote> notes = new ArrayList<>(Lists.transform(plan.notes(), this::updated));
        notes.addAll(outcomes.values());
        return new ImportPlan(plan.format(), config, notes, plan.history());
    }

    private ImportNote updated(ImportNote note) {
        ImportNote outcome = note.isAdded() ? outcomes.remove(List.of(note.kind(), note.name())) : null;
        return outcome == null
                ? note
                : outcome.disposition() == ImportNote.Disposition.CHANGED ? note.and(outcome) : outcome;
    }

    private void preferences(Preferences wanted) {
        Preferences present = Workspaces.bySerial(handle, actor.workspace()).preferences();
        if (present.equals(wanted)) {
            return;
        }
        if (present.equals(Preferences.STANDARD)) {
            transfer.workspaces().prefer(handle, actor, Node.of(wanted.document()));
            note(
                    "section",
                    "workspace",
                    ImportNote.Disposition.CHANGED,
                    Phrase.of("The workspace takes the file's language and time zone."));
        } else {
            note(
                    "section",
                    "workspace",
                    ImportNote.Disposition.SKIPPED,
                    Phrase.of("The workspace keeps its own language and time zone."));
        }
    }

    private void defaults(MonitorDefaults wanted) {
        MonitorDefaults present =
                WorkspaceDefaults.of(handle, actor.workspace()).defaults();
        if (present.equals(MonitorDefaults.NONE)) {
            transfer.monitors().defaults().store(handle, actor, new WorkspaceDefaults.Current(wanted, false));
            note(
                    "section",
                    "defaults",
                    ImportNote.Disposition.CHANGED,
                    Phrase.of("The workspace takes the file's defaults, whose rules hold for all its monitors."));
        } else if (!present.equals(wanted)) {
            note(
                    "section",
                    "defaults",
                    ImportNote.Disposition.SKIPPED,
                    Phrase.of("The workspace keeps its own defaults."));
        }
    }

    /** A channel is the same one if it sends to the same place. Its name proves nothing: every Gatus has a "slack". */
    private void channels(List<ChannelSpec> wanted) {
        List<ChannelSpec> present = transfer.channels().all(handle, actor.workspace()).stream()
                .map(AlertChannel::spec)
                .toList();
        UniqueNames names = new UniqueNames();
        present.forEach(channel -> names.claim(channel.name()));
        for (ChannelSpec spec : wanted) {
            Optional<Phrase> missing = missing(spec.settings().given().values());
            Optional<String> same = present.stream()
                    .filter(it -> missing.isEmpty()
                            ? it.settings().equals(spec.settings())
                            : it.name().equals(spec.name()) && it.type().equals(spec.type()))
                    .map(ChannelSpec::name)
                    .max(Comparator.comparing(spec.name()::equals));
            channels.put(spec.name(), same);
            if (same.isPresent()) {
                skip("channel", spec.name(), same.get());
            } else if (missing.isPresent()) {
                note("channel", spec.name(), ImportNote.Disposition.REFUSED, missing.get());
            } else {
                String name = claim("channel", spec.name(), names);
                transfer.channels().add(handle, actor, new ChannelSpec(name, spec.settings(), spec.routing()));
                channels.put(spec.name(), Optional.of(name));
            }
        }
    }

    /** A monitor is the same one if it has the same URL, and the same name or the same rules. Without a URL, the name alone counts. */
    private void monitors(List<MonitorSpec> wanted) {
        Map<String, MonitorSpec> present = Inventory.of(handle, actor.workspace());
        Map<List<Object>, String> ids = new HashMap<>();
        Map<Target, String> watchers = new HashMap<>();
        UniqueNames names = new UniqueNames();
        present.forEach((id, spec) -> {
            names.claim(spec.name());
            ids.putIfAbsent(List.of(spec.url(), spec.name()), id);
            if (spec.url().url() != null) {
                ids.putIfAbsent(List.of(spec.url(), spec.check()), id);
                watchers.putIfAbsent(spec.url(), spec.name());
            }
        });
        boolean resolver = Workspaces.bySerial(handle, actor.workspace()).resolver();
        List<MonitorSpec> fresh = new ArrayList<>();
        for (MonitorSpec spec : wanted) {
            String id = ids.getOrDefault(List.of(spec.url(), spec.name()), ids.get(List.of(spec.url(), spec.check())));
            if (id == null && spec.url().asksResolver() && !resolver) {
                refusedMonitors.add(spec.name());
                note("monitor", spec.name(), ImportNote.Disposition.REFUSED, ResolverGrant.refusal(spec.url()));
            } else if (id == null) {
                fresh.add(spec);
                if (watchers.containsKey(spec.url())) {
                    note(
                            "monitor",
                            spec.name(),
                            ImportNote.Disposition.CHANGED,
                            Phrase.of(
                                    "Its URL is monitored already, by {0}, with other rules.",
                                    Text.quote(requireNonNull(watchers.get(spec.url())))));
                }
                monitors.put(spec.name(), claim("monitor", spec.name(), names));
            } else {
                monitors.put(spec.name(), id);
                skip("monitor", spec.name(), requireNonNull(present.get(id)).name());
            }
        }
        List<String> added = transfer.monitors()
                .addAll(
                        handle,
                        actor,
                        fresh.stream()
                                .map(spec -> spec.withName(monitor(spec.name()))
                                        .with(spec.alerts()
                                                .withChannels(routes(spec))
                                                .withParents(parents(spec))))
                                .toList());
        for (int i = 0; i < added.size(); i++) {
            String name = fresh.get(i).name();
            String token = plan.config().pingTokens().get(name);
            monitors.put(name, added.get(i));
            if (token != null
                    && (unset.containsKey(token) || !transfer.pingUrls().setToken(handle, added.get(i), token))) {
                note(
                        "monitor",
                        name,
                        new ImportNote.Remark(
                                ImportNote.Impact.LOST_CHECKS,
                                Phrase.of(
                                        "Its token is not set, or is another heartbeat's, so its job must call a new URL.")));
            }
        }
    }

    /** Monitors that were here already get theirs too, as when the file was first made into a config. */
    private void history() {
        long stored = 0;
        for (Map.Entry<String, ImportedHistory> past : plan.history().entrySet()) {
            if (!refusedMonitors.contains(past.getKey())
                    && past.getValue().store(handle, actor.workspace(), monitor(past.getKey()), plan.format())) {
                stored++;
            }
        }
        if (stored > 0) {
            note(
                    "data",
                    "history",
                    ImportNote.Disposition.CHANGED,
                    Phrase.of(
                            "Past outages and daily uptime are brought over for {0}, and marked as imported. Latency is not.",
                            Phrase.count(stored, "monitor")));
        }
    }

    private String monitor(String name) {
        return monitors.getOrDefault(name, name);
    }

    private List<String> parents(MonitorSpec spec) {
        List<String> kept = spec.dependsOn().stream()
                .filter(name -> !refusedMonitors.contains(name))
                .toList();
        if (kept.size() < spec.dependsOn().size()) {
            note(
                    "monitor",
                    spec.name(),
                    ImportNote.Disposition.CHANGED,
                    Phrase.of("It no longer depends on a monitor that was refused."));
        }
        return Lists.transform(kept, this::monitor);
    }

    private Optional<String> channel(String name) {
        return channels.getOrDefault(name, Optional.of(name));
    }

    private @Nullable List<String> routes(MonitorSpec spec) {
        if (spec.channels() == null) {
            return null;
        }
        List<String> found =
                spec.channels().stream().flatMap(name -> channel(name).stream()).toList();
        if (found.size() < spec.channels().size()) {
            note("monitor", spec.name(), Translation.lostChannels(found));
        }
        return found;
    }

    private <T extends Definition> void definitions(Definitions<T> kept, List<T> wanted) {
        Kind<T> kind = kept.kind();
        List<T> present =
                kept.all(handle, actor.workspace()).stream().map(Stored::spec).toList();
        Set<String> names = present.stream().map(Definition::name).collect(Collectors.toSet());
        for (T definition : wanted) {
            // An export numbers those that share a name.
            if (names.contains(definition.name())
                    || names.contains(definition.name().replaceFirst(" \\(\\d+\\)$", ""))) {
                skip(kind.noun(), definition.name(), definition.name());
                continue;
            }
            Map<String, @Nullable Object> keys = definition.whole(this::monitor);
            if (definition.document().get("mail_channel") instanceof String channel) {
                keys.put("mail_channel", channel(channel).orElse(channel));
            }
            if (keys.get("domain") != null && !actor.administrator()) {
                note(
                        kind.noun(),
                        definition.name(),
                        ImportNote.Disposition.CHANGED,
                        Phrase.of(
                                "Its domain {0} was left out: only an instance administrator can give one.",
                                keys.remove("domain")));
            }
            try {
                missing(definition.secrets().values()).ifPresent(reason -> {
                    throw new InvalidInput(reason);
                });
                kept.add(handle, actor, kind.reader().read(kind.fields(Node.of(keys)), null, Preferences.STANDARD));
            } catch (InvalidInput e) {
                note(kind.noun(), definition.name(), ImportNote.Disposition.REFUSED, e.phrase());
            }
        }
    }

    private Optional<Phrase> missing(Collection<String> values) {
        return values.stream()
                .map(unset::get)
                .filter(Objects::nonNull)
                .findFirst()
                .map(Item::needsVariable);
    }

    private String claim(String kind, String wanted, UniqueNames names) {
        String name = names.claim(wanted);
        if (!name.equals(wanted)) {
            note(kind, wanted, ImportNote.Disposition.CHANGED, Translation.NUMBERED);
        }
        return name;
    }

    private void skip(String kind, String name, String present) {
        note(
                kind,
                name,
                ImportNote.Disposition.SKIPPED,
                name.equals(present)
                        ? Phrase.of("It is here already.")
                        : Phrase.of("It is here already, as {0}.", Text.quote(present)));
    }

    private void note(String kind, String name, ImportNote.Disposition disposition, Phrase reason) {
        add(ImportNote.of(kind, name, 0, disposition, reason));
    }

    private void note(String kind, String name, ImportNote.Remark change) {
        add(new ImportNote(kind, name, 0, ImportNote.Disposition.CHANGED, List.of(change)));
    }

    private void add(ImportNote note) {
        outcomes.merge(List.of(note.kind(), note.name()), note, ImportNote::and);
    }
}

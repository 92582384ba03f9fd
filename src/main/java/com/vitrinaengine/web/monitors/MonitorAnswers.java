package com.vitrinaengine.web.monitors;

import static com.vitrinaengine.text.Words.n;
import static com.vitrinaengine.text.Words.t;

import com.vitrinaengine.check.CheckKind;
import com.vitrinaengine.check.CheckKinds;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.net.Target;
import com.vitrinaengine.monitors.Duplicates;
import com.vitrinaengine.monitors.MonitorQueries;
import com.vitrinaengine.monitors.MonitorRef;
import com.vitrinaengine.monitors.spec.MonitorSpec;
import com.vitrinaengine.web.Flash;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.SettingLabels;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says what a form did to monitors, on the page that the request redirects to. */
public record MonitorAnswers(PageRequest request, MonitorQueries queries) {
    private static final int MAX_URLS_APART = 5;

    /** @param chosen the kind whose form was sent; null if the form is for any kind */
    void added(MonitorSpec spec, @Nullable CheckKind chosen) {
        String url = spec.url().url();
        request.flash(Flash.done(
                url == null
                        ? t("{0} was added.", spec.name())
                        : t("{0} was added, and watches {1}", spec.name(), url)));
        if (chosen != null && !chosen.equals(spec.kind())) {
            sayKind(chosen, spec);
        }
    }

    void edited(MonitorSpec before, MonitorSpec after) {
        Map<String, @Nullable Object> old = before.document();
        Map<String, @Nullable Object> now = after.document();
        boolean sameKind = before.kind().equals(after.kind());
        String changes = now.entrySet().stream()
                .filter(it -> old.containsKey(it.getKey()) && !Objects.equals(old.get(it.getKey()), it.getValue()))
                .filter(it -> !it.getKey().equals("type"))
                .map(it -> describe(after.kind(), it.getKey(), it.getValue()))
                .collect(Collectors.joining(", "));
        request.flash(Flash.done(
                changes.isEmpty()
                        ? t("{0} was saved, with no change.", after.name())
                        : t("{0} was saved. Changed: {1}.", after.name(), changes)));
        if (!sameKind) {
            sayKind(before.kind(), after);
            sayDropped(before, after);
        }
        if (!before.url().equals(after.url())) {
            warnOfDuplicates(List.of(after.url()));
        }
    }

    /** @param remarks how the typed URL was mended or understood */
    void remarkOnUrl(List<Phrase> remarks) {
        remarks.forEach(remark -> request.flash(Flash.warning(t(remark))));
    }

    void pausedOrResumed(MonitorSpec before, MonitorSpec after) {
        String name = after.name();
        if (before.paused() == after.paused()) {
            request.flash(
                    Flash.done(after.paused() ? t("{0} was already paused.", name) : t("{0} was not paused.", name)));
        } else {
            request.flash(Flash.done(after.paused() ? t("{0} was paused.", name) : t("{0} was resumed.", name)));
        }
    }

    void deleted(MonitorSpec spec) {
        request.flash(Flash.done(t("{0} was deleted. It can be restored for 30 days:", spec.name()))
                .withLinks(List.of(new Flash.Link(t("Deleted monitors"), "/monitors/deleted"))));
    }

    /** Names and links the monitors of each of these URLs that has several. Call it once the monitors have been stored. */
    public void warnOfDuplicates(Collection<? extends Target> urls) {
        List<Map.Entry<String, Collection<MonitorRef>>> shared = new Duplicates(queries.database())
                .monitorsOf(request.workspace(), urls).asMap().entrySet().stream()
                        .filter(it -> it.getValue().size() > 1)
                        .toList();
        shared.stream()
                .limit(MAX_URLS_APART)
                .forEach(it -> request.flash(Flash.warning(t("{0} is now monitored more than once, by:", it.getKey()))
                        .withMonitors(List.copyOf(it.getValue()))));
        if (shared.size() > MAX_URLS_APART) {
            String more = n(
                    shared.size() - MAX_URLS_APART,
                    "{0} further URL is monitored more than once, by:",
                    "{0} further URLs are monitored more than once, by:");
            request.flash(Flash.warning(more)
                    .withMonitors(shared.stream()
                            .skip(MAX_URLS_APART)
                            .flatMap(it -> it.getValue().stream())
                            .toList()));
        }
    }

    private void sayKind(CheckKind earlier, MonitorSpec spec) {
        request.flash(Flash.warning(t(
                "Its URL makes {0} a monitor of another kind: {1} instead of {2}.",
                spec.name(), nameOf(spec.kind()), nameOf(earlier))));
    }

    private void sayDropped(MonitorSpec before, MonitorSpec after) {
        String dropped = before.kind().settings().stream()
                .filter(setting -> before.check().has(setting) && !after.kind().has(setting.key()))
                .map(setting -> t(Phrase.verbatim(setting.label())))
                .collect(Collectors.joining(", "));
        if (!dropped.isEmpty()) {
            request.flash(
                    Flash.warning(t("These settings do not exist for that kind, and were removed: {0}.", dropped)));
        }
    }

    /** The mail protocols share a title. */
    private static String nameOf(CheckKind kind) {
        String title = t(Phrase.verbatim(kind.description().title()));
        boolean shared = CheckKinds.ALL.stream()
                .anyMatch(other -> !other.equals(kind)
                        && other.description().title().equals(kind.description().title()));
        return shared ? title + " (" + kind.id().toUpperCase(Locale.ROOT) + ")" : title;
    }

    /** The field's label, and its value if that is a single one. */
    private static String describe(CheckKind kind, String key, @Nullable Object value) {
        String label = kind.settings().stream()
                .filter(it -> it.key().equals(key))
                .findAny()
                .map(it -> t(Phrase.verbatim(it.label())))
                .orElseGet(() -> SettingLabels.of(key));
        if (value instanceof Boolean ticked) {
            return label + " (" + (ticked ? t("ticked") : t("unticked")) + ")";
        }
        boolean single = value instanceof Number || (value instanceof String text && !text.contains("\n"));
        return single ? label + " (" + Text.clean(String.valueOf(value), 200) + ")" : label;
    }
}

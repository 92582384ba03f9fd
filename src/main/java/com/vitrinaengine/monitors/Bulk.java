package com.vitrinaengine.monitors;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.check.CheckKind;
import com.vitrinaengine.check.CheckKinds;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.core.net.Target;
import com.vitrinaengine.monitors.spec.MonitorDefaults;
import com.vitrinaengine.monitors.spec.MonitorSpec;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Adding many monitors at once, in one transaction. */
public record Bulk(Monitors monitors) {
    static final int MAX_URLS = 5000;

    /**
     * @param skipped the monitors whose URL was monitored already, that the config file defines, whose stored settings are
     *     damaged, or that do not redirect
     */
    public record Done(int changed, int skipped) {}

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
            Set<String> known = Duplicates.monitorsOf(
                            handle,
                            actor.workspace(),
                            Lists.transform(wanted, it -> it.url().toString()))
                    .keySet();
            List<MonitorSpec> specs = wanted.stream()
                    .filter(it -> !known.contains(it.url().toString()))
                    .toList();
            monitors.addAll(handle, actor, specs);
            return new Done(specs.size(), known.size());
        });
    }
}

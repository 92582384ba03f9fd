package com.vitrinaengine.importer.prometheus;

import com.google.common.collect.Comparators;
import com.google.common.collect.ImmutableMap;
import com.vitrinaengine.core.Durations;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.importer.translation.ImportPlan;
import com.vitrinaengine.importer.translation.Item;
import com.vitrinaengine.importer.translation.MonitorDraft;
import com.vitrinaengine.importer.translation.Translation;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The blackbox targets of a Prometheus config. Their rules are in the exporter's own file, which may be given beside it. */
public final class Prometheus {
    private static final Set<String> WHOLE_VALUE = Set.of("(.*)", "(.+)");

    private final Translation translation = new Translation();
    private final Item global;
    private final Item modules;

    private Prometheus(Item root) {
        global = root.child("global");
        modules = root.child("modules");
    }

    public static ImportPlan read(Node node) {
        Item root = new Item(node);
        if (!root.has("scrape_configs")) {
            throw new InvalidInput(
                    "There are no scrape_configs here. The targets are in Prometheus's file; give blackbox.yml after that one.");
        }
        Prometheus prometheus = new Prometheus(root);
        root.children("scrape_configs").forEach(prometheus::job);
        root.texts("scrape_config_files")
                .forEach(file -> prometheus.translation.refuse(
                        "file", file, Phrase.of("Its jobs are not read. Import it as well.")));
        return prometheus.translation.plan("Prometheus");
    }

    /** A list of jobs, or a file of target groups as file_sd_configs reads them, as a whole config. */
    public static Node asConfig(Node.Sequence list) {
        boolean jobs = Item.list(list).stream().anyMatch(item -> new Item(item).has("job_name"));
        Object onlyJob = ImmutableMap.of("metrics_path", "/probe", "static_configs", list);
        return Node.of(Map.of("scrape_configs", jobs ? list : List.of(onlyJob)));
    }

    private void job(Item job) {
        String name = job.text("job_name");
        if (!job.text("metrics_path").matches(".*/probe/?")) {
            translation.refuse(
                    "job", name, Phrase.of("It is not a job of blackbox_exporter: its metrics_path is not /probe."));
            return;
        }
        for (String key : job.keys()) {
            if (Item.fold(key).endsWith("sdconfigs")) {
                Phrase reason = Phrase.of(
                        "The targets of its {0} are not in this file. A file of targets can be imported as well.",
                        Text.clean(key, 40));
                translation.refuse("job", name, reason);
            }
        }
        List<String> fixed = job.child("params").texts("target");
        for (Item group : job.children("static_configs")) {
            Item labels = group.child("labels");
            List<String> targets = labels.has("__param_target")
                    ? labels.texts("__param_target")
                    : fixed.isEmpty() ? group.texts("targets") : fixed;
            for (String target : targets) {
                translation.monitor(
                        targets.size() == 1 ? labels.text("name") : "",
                        MonitorDraft.withoutUser(target),
                        draft -> target(job, labels, target, draft));
            }
        }
    }

    private void target(Item job, Item labels, String address, MonitorDraft draft) {
        String ofJob = job.child("params").texts("module").stream().findFirst().orElse("http_2xx");
        String module = labels.text("__param_module", labels.text("module", ofJob));
        Duration timeout = Durations.parse(job.text("scrape_timeout", global.text("scrape_timeout", "10s")));
        Stream.concat(labels.texts("__param_hostname").stream(), job.child("params").texts("hostname").stream())
                .findFirst()
                .ifPresent(draft::host);
        String target = relabelled(job, labels, address, draft);
        if (modules.mentions(module)) {
            Item defined = modules.child(module);
            Blackbox.read(defined, target, draft);
            timeout = Comparators.min(timeout, Durations.parse(defined.text("timeout", "24h")));
        } else {
            Blackbox.guess(module, target, draft);
        }
        draft.interval(Durations.parse(
                labels.text("__scrape_interval__", job.text("scrape_interval", global.text("scrape_interval", "1m")))));
        draft.timeout(timeout);
        draft.tag(job.text("job_name"));
        labels.keys().stream()
                .filter(key -> !key.matches("__.*|module|name"))
                .forEach(key -> draft.tag(key + ":" + labels.text(key)));
    }

    /** Follows the usual rule, which hands the address to the exporter, perhaps within a longer URL. */
    private static String relabelled(Item job, Item labels, String address, MonitorDraft draft) {
        String target = address;
        for (Item rule : job.children("relabel_configs")) {
            String label = rule.text("target_label");
            if (label.equals("__param_hostname")) {
                draft.host(
                        rule.texts("source_labels").isEmpty()
                                ? rule.text("replacement")
                                : labels.text(rule.texts("source_labels").get(0)));
            } else if (label.equals("__param_target")) {
                if (!rule.texts("source_labels").equals(List.of("__address__"))
                        || !WHOLE_VALUE.contains(rule.text("regex", "(.*)"))) {
                    throw new InvalidInput("Its job rewrites the target with a rule that Vitrina cannot follow.");
                }
                target = rule.text("replacement", "$1").replace("${1}", "$1").replace("$1", address);
            } else if (rule.text("action").matches("(?i)keep|drop")
                    || (label.equals("__param_module")
                            && !rule.texts("source_labels").equals(List.of("module")))) {
                draft.note("Its job's rules that drop targets or choose a module were not followed.");
            }
        }
        return target;
    }
}

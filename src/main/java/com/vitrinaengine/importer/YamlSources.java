package com.vitrinaengine.importer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Multimaps;
import com.vitrinaengine.config.ConfigFile;
import com.vitrinaengine.config.InputBudget;
import com.vitrinaengine.config.YamlTree;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.importer.prometheus.Prometheus;
import com.vitrinaengine.importer.translation.Item;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The YAML files of one set-up as one tree, whether they stand alone or within Kubernetes manifests or Helm values. */
final class YamlSources {
    private static final List<String> SECTIONS =
            List.of("endpoints", "external-endpoints", "suites", "alerting", "scrape_configs", "modules");
    private static final Pattern EMBEDDED = Pattern.compile("(?m)^(" + String.join("|", SECTIONS) + "):");

    private final InputBudget budget = new InputBudget();
    private final BiFunction<String, Integer, Node> scalars;

    private YamlSources(BiFunction<String, Integer, Node> scalars) {
        this.scalars = scalars;
    }

    /** @param scalars makes the node for a text on a line */
    static Node read(List<ConfigFile> files, BiFunction<String, Integer, Node> scalars) {
        YamlSources sources = new YamlSources(scalars);
        return merge(files.stream()
                .flatMap(file ->
                        ConfigFile.withNameInErrors(file.name(), () -> sources.documents(file.content())).stream())
                .toList());
    }

    private List<Node> documents(byte[] content) {
        // An embedded file's variables are replaced when it is read in its turn.
        List<Node> documents = YamlTree.readAll(
                source(content, 0),
                budget,
                (text, line) -> isFile(text) ? new Node.Scalar(text, line) : scalars.apply(text, line));
        List<Node> parts = new ArrayList<>();
        for (Node document : documents) {
            Item root = new Item(document);
            if (document instanceof Node.Sequence list
                    && Item.list(list).stream()
                            .map(Item::new)
                            .anyMatch(it -> it.mentions("targets") || it.mentions("job_name"))) {
                parts.add(Prometheus.asConfig(list));
            } else if (!root.mentions("kind")
                    && (SECTIONS.stream().anyMatch(root::mentions) || root.mentions("monitors"))) {
                parts.add(document);
            } else {
                List<Node> embeddedConfigs = embeddedConfigs(document).toList();
                parts.addAll(embeddedConfigs.isEmpty() && !root.mentions("kind") ? List.of(document) : embeddedConfigs);
            }
        }
        return parts;
    }

    /** Finds the configs within a manifest. A Kubernetes ServiceMonitor has endpoints too, but they have no URL. */
    private Stream<Node> embeddedConfigs(Node node) {
        if (node instanceof Node.Scalar scalar && scalar.text() != null && isFile(scalar.text())) {
            byte[] content = scalar.text().getBytes(UTF_8);
            budget.countBytes(content.length);
            return YamlTree.readAll(source(content, scalar.line()), budget, scalars).stream();
        }
        if (node instanceof Node.Mapping mapping) {
            Item item = new Item(mapping);
            return item.children("endpoints").stream().anyMatch(it -> it.mentions("url"))
                            || item.has("scrape_configs")
                            || item.has("external-endpoints")
                    ? Stream.of(node)
                    : mapping.pairs().stream().flatMap(pair -> embeddedConfigs(pair.value()));
        }
        return node instanceof Node.Sequence list ? list.items().stream().flatMap(this::embeddedConfigs) : Stream.of();
    }

    private static boolean isFile(String text) {
        return text.contains("\n") && EMBEDDED.matcher(text).find();
    }

    /**
     * Limits the values by the file's size, so that aliases cannot make minutes of work of a small upload. Defaults that are
     * merged into every item make less than one value a byte.
     */
    private static YamlTree.Source source(byte[] content, int linesAbove) {
        return new YamlTree.Source(content, linesAbove, Math.min(YamlTree.MAX_VALUES, 100_000 + 5L * content.length));
    }

    /** Lists are joined and mappings merged. */
    private static Node merge(List<Node> nodes) {
        if (nodes.size() == 1) {
            return nodes.get(0);
        }
        if (nodes.stream().anyMatch(Node.Sequence.class::isInstance)) {
            return Node.of(
                    nodes.stream().flatMap(node -> Item.list(node).stream()).toList());
        }
        ListMultimap<String, Node> values =
                MultimapBuilder.linkedHashKeys().arrayListValues().build();
        for (Node.Mapping mapping : Iterables.filter(nodes, Node.Mapping.class)) {
            mapping.pairs().forEach(pair -> values.put(pair.key(), pair.value()));
        }
        return values.isEmpty() && !nodes.isEmpty()
                ? nodes.get(nodes.size() - 1)
                : Node.of(Maps.transformValues(Multimaps.asMap(values), YamlSources::merge));
    }
}

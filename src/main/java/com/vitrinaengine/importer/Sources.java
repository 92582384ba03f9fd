package com.vitrinaengine.importer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Strings;
import com.vitrinaengine.config.Config;
import com.vitrinaengine.config.ConfigFile;
import com.vitrinaengine.config.InputBudget;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.importer.csv.Spreadsheet;
import com.vitrinaengine.importer.gatus.Gatus;
import com.vitrinaengine.importer.healthchecks.Healthchecks;
import com.vitrinaengine.importer.kuma.Kuma;
import com.vitrinaengine.importer.kuma.KumaDatabase;
import com.vitrinaengine.importer.prometheus.Prometheus;
import com.vitrinaengine.importer.translation.ImportNote;
import com.vitrinaengine.importer.translation.ImportPlan;
import com.vitrinaengine.importer.translation.Item;
import com.vitrinaengine.monitors.spec.MonitorDefaults;
import com.vitrinaengine.store.Sqlite;
import com.vitrinaengine.store.Texts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Recognises the format of files from their content, and hands them to that format's reader. */
public final class Sources {

    private static final Pattern SECTION = Pattern.compile(
            "(?i)\\s{0,40}(?:- +)?[\"']?(endpoints|external-endpoints|suites|scrape_configs|job_name|targets|modules|monitors|channels|maintenance|status[_-]pages|monthly[_-]reports|workspace|defaults)[\"']?\\s*:(?:\\s+(.*))?");
    private static final Pattern STRUCTURE =
            Pattern.compile("\\s*(-\\s*$|(-\\s+)?([\\[{&*]|[\"']?[\\w<-]{1,60}[\"']?\\s*:(\\s|$))).*");
    private static final Pattern JSON = Pattern.compile("\\s*(\\{|\\[\\s*([\\[{]|]\\s*$))");

    private Sources() {}

    /** @param name the file's name in messages, which for an upload is not its path */
    public record InputFile(Path path, String name) {}

    /** A directory stands for the YAML files in it, as it does for Gatus. */
    public static List<InputFile> at(List<Path> paths) {
        return paths.stream()
                .flatMap(path -> ConfigFile.paths(path).stream())
                .map(path -> new InputFile(path, path.toString()))
                .toList();
    }

    /**
     * @param files several only if they are parts of one set-up in YAML
     * @param environment for the variables that the files name
     * @param defaults their starting values fill in what a list or a table does not give
     */
    public static ImportPlan read(List<InputFile> files, Map<String, String> environment, MonitorDefaults defaults) {
        InputFile first = files.get(0);
        if (files.size() == 1 && Sqlite.isDatabase(first.path())) {
            return ConfigFile.withNameInErrors(first.name(), () -> KumaDatabase.read(first.path()));
        }
        InputBudget budget = new InputBudget();
        List<ConfigFile> contents = files.stream()
                .map(file -> new ConfigFile(file.name(), content(file, budget)))
                .toList();
        return (files.size() == 1
                        ? readUnlessYaml(contents.get(0), environment, defaults)
                        : Optional.<ImportPlan>empty())
                .orElseGet(() -> readYaml(contents, environment));
    }

    private static Optional<ImportPlan> readUnlessYaml(
            ConfigFile file, Map<String, String> environment, MonitorDefaults defaults) {
        String text = Texts.decode(file.name(), file.content());
        if (text.isBlank()) {
            throw InvalidInput.of("{0} is empty.", file.name());
        }
        boolean json = JSON.matcher(text).lookingAt();
        return ConfigFile.withNameInErrors(file.name(), () -> {
            if (json && text.contains("\"monitorList\"")) {
                return Optional.of(Kuma.read(Item.json("The file", text), Map.of()));
            }
            if (json && text.contains("\"checks\"") && text.contains("\"grace\"")) {
                String pingKey =
                        environment.getOrDefault(Healthchecks.PING_KEY, "").strip();
                return Optional.of(Healthchecks.read(Item.json("The file", text), pingKey));
            }
            return json || isYaml(text) ? Optional.empty() : Optional.of(Spreadsheet.read(text, defaults));
        });
    }

    private static byte[] content(InputFile file, InputBudget budget) {
        byte[] content;
        try {
            content = budget.read(file.path());
        } catch (InvalidInput e) {
            throw new InvalidInput(Phrase.fromList(
                    e.phrase().toList(), part -> part.replace(file.path().toString(), file.name())));
        }
        if (new String(content, 0, Math.min(4, content.length), ISO_8859_1)
                .matches("PK\3\4|\u00D0\u00CF\u0011\u00E0")) {
            throw InvalidInput.of(
                    "{0} is a workbook or a zip file. Save a sheet as CSV; give a backup to the command restore.",
                    file.name());
        }
        return content;
    }

    /** A section's key alone is no proof, since "Monitors:" may be the title of a list. */
    private static boolean isYaml(String text) {
        boolean afterSection = false;
        for (Iterator<String> lines = text.lines()
                        .filter(line -> !line.isBlank() && !line.strip().startsWith("#"))
                        .iterator();
                lines.hasNext(); ) {
            String line = lines.next();
            Matcher section = SECTION.matcher(line);
            if (line.startsWith("- targets:")
                    || line.startsWith("apiVersion:")
                    || (afterSection && STRUCTURE.matcher(line).matches())
                    || (section.matches()
                            && Strings.nullToEmpty(section.group(2)).matches("[\\[{].*"))) {
                return true;
            }
            afterSection = section.matches();
        }
        return false;
    }

    private static ImportPlan readYaml(List<ConfigFile> files, Map<String, String> environment) {
        String name = files.get(0).name();
        Set<String> sections = sections(files);
        Predicate<String> mentions = key -> sections.contains(Item.fold(key));
        if (Stream.of("endpoints", "external-endpoints", "suites", "alerting").anyMatch(mentions)
                && !mentions.test("scrape_configs")) {
            Node expanded = YamlSources.read(files, (text, line) -> Gatus.expand(text, line, environment));
            return ConfigFile.withNameInErrors(name, () -> Gatus.read(expanded));
        }
        if (mentions.test("scrape_configs") || mentions.test("modules")) {
            Node tree = YamlSources.read(files, Node.Scalar::new);
            return ConfigFile.withNameInErrors(name, () -> Prometheus.read(tree));
        }
        if (Config.KEYS.stream().noneMatch(mentions)) {
            throw InvalidInput.of(
                    "{0} is not a file of Uptime Kuma, Gatus, Prometheus, Healthchecks or Vitrina: it has no monitorList, endpoints, scrape_configs, checks or monitors.",
                    name);
        }
        return ofConfig(Config.read(files, environment, Set.of()));
    }

    /** The top-level keys. The tree is not kept, so that it is never in memory beside the tree that is read next. */
    private static Set<String> sections(List<ConfigFile> files) {
        return new Item(YamlSources.read(files, Node.Scalar::new))
                .keys().stream().map(Item::fold).collect(Collectors.toSet());
    }

    static ImportPlan ofConfig(Config config) {
        new InputBudget().requireRoomToReport(config.monitors().size());
        List<ImportNote> notes = new ArrayList<>();
        config.names()
                .forEach((kind, names) -> names.forEach(
                        name -> notes.add(new ImportNote(kind, name, 0, ImportNote.Disposition.KEPT, List.of()))));
        return new ImportPlan("Vitrina", config, notes);
    }
}

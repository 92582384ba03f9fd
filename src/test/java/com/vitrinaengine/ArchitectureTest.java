package com.vitrinaengine;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.vitrinaengine.check.CheckKind;
import com.vitrinaengine.check.CheckKinds;
import com.vitrinaengine.check.PassiveKind;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String ROOT = "com.vitrinaengine.";
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("com.vitrinaengine");

    /** From the top down, as docs/architecture.md lists them. */
    private static final List<List<String>> ROWS = List.of(
            List.of("app"),
            List.of("heartbeats", "domains", "passive"),
            List.of("web", "api"),
            List.of("importer", "scheduling", "supervisor", "config", "verify"),
            List.of("statuspage", "reports", "maintenance", "definitions"),
            List.of("results"),
            List.of("monitors", "history", "alerting", "optout", "sites", "probes", "accounts"),
            List.of("check"),
            List.of("net"),
            List.of("identity", "store", "text", "runtime"),
            List.of("core"));

    /** The beginnings of paths within the source and the templates. */
    private static final List<String> MAY_NAME_A_PASSIVE_KIND = List.of(
            // They make monitors of each kind.
            "importer/",
            "app/demo/",
            // A restore works on the tables of any release, without the code that owns them.
            "store/CarryOver",
            // The list of expiries has the button that adds domains.
            "monitors/certificates.jte",
            // Here "domain" means something else: a status page's own domain, and a line of resolv.conf.
            "statuspage/StatusPage",
            "statuspages/",
            "web/status",
            "net/dns/");

    @Test
    void aPackageImportsOnlyFromItsOwnRowOrThoseBelow() {
        for (int row = 1; row < ROWS.size(); row++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(ROWS.subList(row, row + 1)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(ROWS.subList(0, row)))
                    .check(CLASSES);
        }
        noClasses().should().resideOutsideOfPackages(packages(ROWS)).check(CLASSES);
        slices().matching(ROOT + "(*)..").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void onlyNetAProbeTheGateApplyAndTheDemosExamplesCanReachTheNetwork() {
        noClasses()
                .that()
                .resideOutsideOfPackages(ROOT + "net..", ROOT + "app.demo")
                .and()
                .doNotHaveSimpleName("ServerClient")
                .and()
                .doNotHaveSimpleName("TrustedKeys")
                .and()
                .doNotHaveSimpleName("ApplyClient")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "io\\.netty\\..*|jakarta\\.mail\\.(Transport|Session)|org\\.eclipse\\.angus\\..*|java\\.net\\.(http\\..*|Socket|DatagramSocket|URL|.*URLConnection)|java\\.nio\\.channels\\.(Asynchronous)?(Socket|Datagram)Channel|org\\.jsoup\\.Connection")
                .check(CLASSES);
    }

    @Test
    void nothingImportsAKindOfCheckButTheWiringOfAPassiveOne() {
        for (CheckKind kind : CheckKinds.ALL) {
            String own = kind.getClass().getPackageName() + "..";
            noClasses()
                    .that()
                    .resideOutsideOfPackage(own)
                    .and(describe(
                            "do not wire it",
                            it -> !(kind instanceof PassiveKind
                                    && it.getSimpleName().equals("UseCases"))))
                    .should()
                    .dependOnClassesThat()
                    .resideInAPackage(own)
                    .check(CLASSES);
        }
    }

    @Test
    void fewFilesNameAPassiveKindsTypeUrlsRoutesOrTables() throws IOException {
        Map<String, String> sources = sources();
        for (PassiveKind kind : Iterables.filter(CheckKinds.ALL, PassiveKind.class)) {
            String folder = kind.getClass().getPackageName().substring(ROOT.length());
            Stream<String> tables = Maps.filterKeys(sources, file -> file.startsWith(folder + "/")).values().stream()
                    .flatMap(source -> Pattern.compile("INSERT INTO (\\w+)")
                            .matcher(source)
                            .results())
                    .map(table -> "(FROM|JOIN|UPDATE|INTO) (\\w+\\.)?" + table.group(1) + "\\b");
            Stream<String> names =
                    Stream.of("[\"']" + kind.id() + "[\"']", "[\"=]" + kind.id() + ":", "/" + folder + "\\b");
            Pattern naming = Pattern.compile(Stream.concat(names, tables).collect(Collectors.joining("|")));
            Set<String> files = Maps.filterValues(
                            sources, source -> naming.matcher(source).find())
                    .keySet();
            assertThat(files).as("the files that name %s", kind.id()).anyMatch(file -> file.startsWith(folder + "/"));
            assertThat(files)
                    .as("the files that name %s", kind.id())
                    .allMatch(file -> file.startsWith(folder + "/")
                            || MAY_NAME_A_PASSIVE_KIND.stream().anyMatch(file::startsWith));
        }
    }

    @Test
    void coreDoesNoInputOrOutput() {
        noClasses()
                .that()
                .resideInAPackage(ROOT + "core..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.nio.file..", "java.sql..", "org.jdbi..", "org.slf4j..")
                .check(CLASSES);
        noClasses()
                .that()
                .resideInAPackage(ROOT + "core..")
                .should()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(InetAddress.class, "getByName", String.class)
                .check(CLASSES);
    }

    @Test
    void onlyTheWiringReadsTheWallClock() {
        noClasses()
                .that()
                .doNotHaveSimpleName("SystemTime")
                .should()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .check(CLASSES);
    }

    @Test
    void pagesTheApiAndTheProbeHoldNoSql() {
        noClasses()
                .that()
                .resideInAnyPackage(ROOT + "web..", ROOT + "api..", ROOT + "check..", ROOT + "net..")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Handle.class, ResultSet.class)
                .check(CLASSES);
    }

    /** The code and the templates, by their paths below the root package or the templates' folder. */
    private static Map<String, String> sources() throws IOException {
        Map<String, String> sources = new TreeMap<>();
        for (Path root : List.of(Path.of("src/main/java/com/vitrinaengine"), Path.of("src/main/jte"))) {
            try (Stream<Path> all = Files.walk(root)) {
                for (Path file : all.filter(Files::isRegularFile).toList()) {
                    sources.put(root.relativize(file).toString(), Files.readString(file));
                }
            }
        }
        return sources;
    }

    private static String[] packages(List<List<String>> rows) {
        return rows.stream()
                .flatMap(List::stream)
                .map(name -> ROOT + name + "..")
                .toArray(String[]::new);
    }
}

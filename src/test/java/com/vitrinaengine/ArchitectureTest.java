package com.vitrinaengine;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.vitrinaengine.check.ActiveKind;
import com.vitrinaengine.check.CheckKind;
import com.vitrinaengine.check.CheckKinds;
import java.net.InetAddress;
import java.sql.ResultSet;
import java.time.Instant;
import java.util.List;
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
    void nothingButTheListOfKindsKnowsAKindOfCheck() {
        for (CheckKind kind : CheckKinds.ALL) {
            String own = kind.getClass().getPackageName() + "..";
            noClasses()
                    .that()
                    .resideOutsideOfPackages(own, kind instanceof ActiveKind ? own : ROOT + "app..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAPackage(own)
                    .check(CLASSES);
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

    private static String[] packages(List<List<String>> rows) {
        return rows.stream()
                .flatMap(List::stream)
                .map(name -> ROOT + name + "..")
                .toArray(String[]::new);
    }
}

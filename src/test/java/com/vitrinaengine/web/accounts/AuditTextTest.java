package com.vitrinaengine.web.accounts;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.accounts.Audit;
import com.vitrinaengine.alerting.catalog.Routing;
import com.vitrinaengine.maintenance.Window;
import com.vitrinaengine.monitors.spec.MonitorDefaults;
import com.vitrinaengine.monitors.spec.MonitorSpec;
import com.vitrinaengine.reports.ReportSchedule;
import com.vitrinaengine.statuspage.StatusPage;
import com.vitrinaengine.text.Words;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AuditTextTest {
    private static final AuditText TEXT = new AuditText(ZoneId.of("Europe/Paris"), Map.of("mon_1", "Shop"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            monitor.changed | verify_tls: true → false; interval: 1m → 5m | : yes → no / Check every: 1 min → 5 min
            monitor.changed | on_rule_failure: down → warn | When a rule fails: The monitor is down →
            monitor.changed | depends_on: [] → [mon_1] | Depends on: none → Shop
            monitor.changed | note: a; name: b → c | Note: a; name: b → c
            monitor.changed | name: a → b → c | Name: a → b → c
            monitor.changed | interval: 1m → soo | Check every: 1 min → soo
            channel.changed | mail.test:25 except_tags: [] → [shop] | mail.test:25 / No monitor with these tags: none → shop
            channel.changed | mail.test:25 security: – → none | Security: not set → No encryption
            member.changed | role: viewer → editor | Role: Viewer → Editor
            token.created | admin | Workspace admin
            incident.reclassified | 2027-01-05T09:30:00Z: planned | 10:30
            config.applied | +1 ~2 −0 | Monitors: 1 added, 2 changed, 0 removed
            status_page.changed | services: [] → [{monitor=mon_1, name=null, group=Web}] | Services: none → Shop (Web)
            status_page.changed | "Cart": update corrected: status: investigating → resolved | corrected / Status: Investigating → Resolved
            """)
    void aStoredDetailIsPutIntoTheWordsOfTheForms(String action, String detail, String expected) {
        assertThat(String.join(" / ", lines(action, detail))).contains(expected);
    }

    @Test
    void rolesAreInTheReadersLanguage() {
        assertThat(Words.in("fr", () -> lines("member.changed", "role: viewer → editor"))
                        .get(0))
                .startsWith("Rôle")
                .doesNotContain("viewer", "editor");
    }

    @Test
    void everyKeyHasALabel() {
        Map<String, List<String>> keys = Map.of(
                "monitor",
                MonitorSpec.KEYS,
                "defaults",
                MonitorDefaults.KEYS,
                "channel",
                Routing.KEYS,
                "maintenance_window",
                Window.KIND.keys(),
                "monthly_report",
                ReportSchedule.KIND.keys(),
                "status_page",
                StatusPage.KIND.keys());
        // No entry lists these: a password is a secret, and an end is stored as a duration.
        List<String> neverLogged =
                List.of("status_page.password", "status_page.password_hash", "maintenance_window.ends_at");

        assertThat(keys.keySet().stream()
                        .flatMap(thing -> keys.get(thing).stream()
                                .filter(key -> new AuditLabels(thing).of(key).isEmpty())
                                .map(key -> thing + "." + key)))
                .isSubsetOf(neverLogged);
    }

    @Test
    void anyDetailCanBeShown() {
        List<String> pieces = List.of(
                "; ",
                " → ",
                "; role: ",
                "; events: ",
                "; at: ",
                "; days: ",
                "; services: ",
                "; impact: ",
                "; language: ",
                "; interval: ",
                "[",
                "]",
                "{",
                "}",
                "–",
                "mon_1=x",
                "$1",
                "2027-13-01",
                "{0}");
        Random random = new Random(1);
        for (int i = 0; i < 500; i++) {
            String detail =
                    random.ints(8, 0, pieces.size()).mapToObj(pieces::get).collect(Collectors.joining());
            Stream.of(
                            "status_page.changed",
                            "channel.changed",
                            "member.changed",
                            "maintenance_window.changed",
                            "incident.reinstated",
                            "token.created",
                            "warning.accepted")
                    .forEach(action ->
                            assertThat(lines(action, detail)).as(detail).isNotEmpty());
        }
    }

    private static List<String> lines(String action, String detail) {
        return TEXT.lines(new Audit.AuditEntry(1, Instant.EPOCH, "admin", action, "", detail));
    }
}

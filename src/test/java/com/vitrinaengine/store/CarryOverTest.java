package com.vitrinaengine.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import org.flywaydb.core.Flyway;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A restore does not bring back what was withdrawn after the backup. */
class CarryOverTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @Test
    void revokedTokensStayRevokedAndTheOthersGoOnWorking() {
        Client admin = fixture.start().client;
        Client kept = admin.as("", "viewer");
        Client.Answer revoked = admin.post("/tokens", "name", "leaked", "role", "admin");
        admin.post("/probes", "name", "paris");
        String backup = backUp();
        admin.api("DELETE", "/tokens/" + revoked.text("/id"), null);
        admin.api("DELETE", "/probes/paris", null);

        assertThat(restore(backup)).contains("API and scrape tokens revoked: 1", "probe tokens revoked or replaced: 1");

        assertThat(new Client(admin.base(), revoked.text("/token"))
                        .get("/monitors")
                        .status())
                .isEqualTo(401);
        assertThat(kept.get("/monitors").status()).isEqualTo(200);
        assertThat(admin.get("/probes").each("/name")).doesNotContain("paris");
    }

    @Test
    void aRevokedKeyStaysRevokedAndItsSuccessorSigns() {
        fixture.start();
        String backup = backUp();
        fixture.run("keys", "revoke", "--", firstKey());
        String keys = fixture.run("keys", "jwks").out();

        assertThat(restore(backup)).contains("signing keys revoked: 1");

        assertThat(fixture.run("keys", "jwks").out()).isEqualTo(keys);
    }

    @Test
    void aReplacedPingUrlStaysReplaced() {
        Client client = fixture.start().client;
        String monitor = "/monitors/" + client.create("/monitors", "name", "Job", "type", "heartbeat", "period", "1h");
        String first = client.get(monitor).text("/ping_url");
        String backup = backUp();
        client.post(monitor + "/ping-url");
        String second = client.get(monitor).text("/ping_url");

        restore(backup);

        assertThat(client.get(monitor).text("/ping_url")).isEqualTo(second).isNotEqualTo(first);
    }

    @Test
    void sitesThatOptedOutOrRefusedByRobotsTxtAreNotAskedAgain() {
        Client client = fixture.start().client;
        Site optedOut = fixture.site();
        Site refusing = fixture.site();
        fixture.monitor(optedOut.url("gone.site.test"), "name", "Gone");
        String monitor = fixture.monitor(refusing.url());
        fixture.seconds(5);
        String backup = backUp();
        client.create("/opt-outs", "host", "gone.site.test");
        refusing.robots = Site.body(200, "User-agent: VitrinaEngine\nDisallow: /\n");
        fixture.restart(Duration.ofHours(2));
        fixture.seconds(65);
        refusing.robots = Site.status(503);
        optedOut.requests.clear();
        refusing.requests.clear();

        assertThat(restore(backup)).contains("opt-outs: 1", "rules for Vitrina: 1");
        fixture.minutes(2);

        assertThat(optedOut.requests).isEmpty();
        assertThat(refusing.requests).isEmpty();
        assertThat(fixture.state(monitor)).isEqualTo("blocked");
    }

    @Test
    void removedMembersChangedPasswordsEndedSessionsAndWithdrawnInvitationsStaySo() {
        Client client = fixture.start().client;
        Person admin = Person.administrator(fixture);
        Person.invited(client, "", "left@site.test", "editor");
        Person.invite(client, "", "late@site.test", "admin");
        String backup = backUp();
        client.api(
                "DELETE",
                "/members/"
                        + client.get("/members")
                                .each("/id")
                                .get(client.get("/members").each("/email").indexOf("left@site.test")),
                null);
        client.api("DELETE", "/invitations/" + client.get("/invitations").text("/items/0/id"), null);
        String password =
                fixture.run("reset-password", Person.ADMINISTRATOR).out().strip();

        restore(backup);

        assertThat(client.get("/members").each("/email")).doesNotContain("left@site.test");
        assertThat(client.get("/invitations").each("/id")).isEmpty();
        assertThat(admin.get("/account").status()).isNotEqualTo(200);
        assertThat(logIn(Person.PASSWORD)).isNotEqualTo(303);
        assertThat(logIn(password)).isEqualTo(303);
    }

    @Test
    void overAnotherInstanceItsOptOutsAreKeptAndTheBackupsTokensGoOnWorking() throws IOException {
        Client kept = fixture.start().client.as("", "viewer");
        String backup = backUp();
        fixture.stop();
        MoreFiles.deleteRecursively(fixture.data, RecursiveDeleteOption.ALLOW_INSECURE);
        fixture.start().client.create("/opt-outs", "host", "gone.site.test");

        assertThat(restore(backup)).contains("another instance", "opt-outs: 1");

        assertThat(kept.get("/monitors").status()).isEqualTo(200);
    }

    @Test
    void overAnOlderCopyOfTheSameInstanceNewerTokensAreNotTakenForRevoked() throws IOException {
        fixture.start().stop();
        byte[] older = Files.readAllBytes(fixture.data.resolve(Sqlite.FILE));
        Client kept = fixture.start().client.as("", "viewer");
        String backup = backUp();
        fixture.stop();
        Files.write(fixture.data.resolve(Sqlite.FILE), older);

        restore(backup);

        assertThat(kept.get("/monitors").status()).isEqualTo(200);
    }

    @Test
    void aBackupOfTheFirstReleaseGetsTheRevocationsAndKeepsItsSchema() throws IOException {
        fixture.environment.put("VITRINA_MASTER_KEY", Base64.getEncoder().encodeToString(new byte[32]));
        String url = "jdbc:sqlite:" + Files.createDirectory(fixture.data).resolve(Sqlite.FILE);
        Flyway.configure()
                .dataSource(url, null, null)
                .locations("classpath:db/sqlite")
                .target("1")
                .load()
                .migrate();
        String rows =
                Files.readString(Path.of("src/test/resources/store/0.1.0.sql")).replace("INSERT", "REPLACE");
        Jdbi.create(url)
                .useTransaction(handle -> handle.createScript(
                                rows + "UPDATE monitors SET paused = TRUE; PRAGMA user_version = 1;")
                        .executeAsSeparateStatements());
        String backup = backUp();
        Client client = fixture.start().client;
        client.api("DELETE", "/tokens/tok_udelah2ulncz4bal", null);
        client.create("/opt-outs", "host", "gone.site.test");
        fixture.run("keys", "revoke", "--", firstKey());
        String keys = fixture.run("keys", "jwks").out();
        fixture.stop();

        assertThat(fixture.run("restore", "--force", backup).out())
                .contains("Restored")
                .doesNotContain("could not");

        assertThat(Jdbi.create(url)
                        .<Integer, RuntimeException>withHandle(handle -> handle.select("PRAGMA user_version")
                                .mapTo(int.class)
                                .one()))
                .isEqualTo(1);
        fixture.start();
        assertThat(client.get("/tokens").each("/id")).doesNotContain("tok_udelah2ulncz4bal");
        assertThat(client.get("/opt-outs").each("/host")).containsExactlyInAnyOrder("gone.example", "gone.site.test");
        assertThat(fixture.run("keys", "jwks").out()).isEqualTo(keys);
    }

    @Test
    void anOpenAlertIsClosedIfTheBackupHasItsMonitorPaused() {
        Site site = fixture.site();
        site.reply = Site.status(500);
        Site hook = fixture.start().webhook();
        String monitor = fixture.monitor(site.url(), "paused", true, "confirm_after", 1);
        String backup = backUp();
        fixture.client.patch(monitor, "paused", false);
        fixture.seconds(70);
        restore(backup);
        fixture.seconds(5);

        assertThat(hook.events()).containsExactly("monitor.down", "monitor.closed");
    }

    @Test
    void aWarningThatWasAcceptedAfterTheBackupIsNotRaisedAgain() {
        Site hook = fixture.start().webhook();
        String monitor = fixture.monitor(
                fixture.site().url(), "contains", "Basket", "on_rule_failure", "warn", "confirm_after", 1);
        fixture.seconds(15);
        String backup = backUp();
        fixture.client.post(monitor + "/accept-warning", "code", "rule_failed").ok();
        fixture.seconds(15);
        restore(backup);
        fixture.minutes(2);

        assertThat(hook.events()).containsExactly("monitor.warning", "monitor.warning_cleared");
        assertThat(fixture.client.get(monitor).text("/accepted_warnings/0/code"))
                .isEqualTo("rule_failed");
    }

    @Test
    void aTableThatCannotBeReadIsNamedAndTheRestIsCarriedOver() {
        fixture.start();
        String backup = backUp();
        fixture.client.create("/opt-outs", "host", "gone.site.test");
        fixture.stop();
        try (Database database = fixture.database()) {
            database.update(handle -> handle.execute("DROP TABLE tokens"));
        }

        assertThat(fixture.run("restore", "--force", backup).out())
                .containsSubsequence(
                        "Restored", "opt-outs: 1", "could not be carried over", "revoked API and scrape tokens");
    }

    private String firstKey() {
        return fixture.run("keys", "jwks").json().at("/keys/0/kid").asString();
    }

    private int logIn(String password) {
        return fixture.client
                .form("/login", Map.of("email", Person.ADMINISTRATOR, "password", password))
                .status();
    }

    private String backUp() {
        return fixture.run("backup", fixture.directory.toString()).out().strip();
    }

    /** Returns what the command says. */
    private String restore(String backup) {
        fixture.stop();
        ServerFixture.Output output = fixture.run("restore", "--force", backup);
        assertThat(output.out()).as(output.err()).contains("Restored").doesNotContain("could not");
        fixture.start();
        return output.out();
    }
}

package com.vitrinaengine.heartbeats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Daemon;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Programs;
import com.vitrinaengine.testing.Sql;
import com.vitrinaengine.text.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Runs the line that a heartbeat's page offers for cron. */
class CronLineTest {
    private static final String SCHEDULE = "*/05 4 * * mon-fri";

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private Person admin;
    private String monitor;
    private String command;
    private Process process;

    @BeforeEach
    void copyTheLine() {
        Programs.require("curl");
        monitor = "/monitors/"
                + fixture.start()
                        .client
                        .create(
                                "/monitors",
                                "name",
                                "Job",
                                "type",
                                "heartbeat",
                                "schedule",
                                SCHEDULE,
                                "post_only",
                                true);
        admin = Person.administrator(fixture);
        String line = Jsoup.parse(admin.get(monitor).body())
                .select("h3:contains(cron) + pre")
                .text();
        assertThat(line).startsWith(SCHEDULE + " ");
        command = line.substring(SCHEDULE.length() + 1).replace(ServerFixture.PUBLIC_URL, fixture.client.base());
    }

    @AfterEach
    void stop() {
        if (process != null) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly().onExit().join();
        }
    }

    /** The daemon sees only a crontab of the test's own, mounted in a private namespace. It starts an @reboot line at once. */
    @Test
    void debiansCronSendsTheStartAndTheExitStatus() throws IOException {
        assumeTrue(Daemon.ROOT, "cron runs only as root");
        Path cron = Programs.require("cron", Path.of("/usr/sbin"));
        fixture.file(
                "crontab",
                "MAILTO=\"\"\n%s root true\n@reboot root %s\n"
                        .formatted(SCHEDULE, command.replace("your-job", waitFor("go") + "; exit 3")));
        start(
                "unshare",
                "--mount",
                "--propagation=private",
                "sh",
                "-ec",
                "for d in /etc/cron.d /var/spool/cron /run; do mount -t tmpfs none $d; done; mount --bind crontab /etc/crontab; exec "
                        + cron + " -f");
        ServerFixture.until(() -> admin.get(monitor).body().contains("Running for"));
        fixture.time.pass(Duration.ofSeconds(7));
        fixture.file("go", "");
        ServerFixture.until(() -> fixture.state(monitor).equals("down"));
        assertThat(fixture.client.get(monitor).text("/message")).contains("exit status 3");
        assertThat(admin.get(monitor).body()).contains(Units.millis(7000.0));
    }

    @Test
    void theJobRunsWhileVitrinaIsOffAndItsResultArrivesAfterTheRestart() throws IOException {
        fixture.stop();
        startUntilItWaits("touch ran; exit 3");
        ServerFixture.until(() -> Files.exists(fixture.directory.resolve("ran")));
        fixture.start();
        assertThat(outputAfterTheWait()).isEmpty();
        assertThat(fixture.client.get(monitor).text("/message")).contains("exit status 3");
    }

    @Test
    void aSignalThatIsAnswered503IsSentAgain() throws IOException {
        Runnable mend = Sql.refuseUpdates(fixture, "heartbeats");
        startUntilItWaits("true");
        mend.run();
        assertThat(outputAfterTheWait()).isEmpty();
        assertThat(fixture.state(monitor)).isEqualTo("up");
    }

    @Test
    void theSuccessOfAnEarlierRunThatArrivesLastClearsNoFailure() throws IOException {
        fixture.stop();
        startUntilItWaits("true");
        fixture.start();
        Process later = new ProcessBuilder("/bin/sh", "-c", command.replace("your-job", "exit 7")).start();
        ServerFixture.until(() -> !later.isAlive());

        assertThat(outputAfterTheWait()).isEmpty();
        assertThat(fixture.client.get(monitor + "/runs").each("/outcome")).containsExactly("succeeded", "failed");
        assertThat(fixture.client.get(monitor).text("/message")).contains("exit status 7");
    }

    /** The line finds a stand-in for sleep, which lasts until the test ends it. */
    private void startUntilItWaits(String job) throws IOException {
        assertThat(fixture.file("sleep", "#!/bin/sh\ntouch waiting; " + waitFor("go"))
                        .toFile()
                        .setExecutable(true))
                .isTrue();
        start("/bin/sh", "-c", "PATH=.:$PATH; " + command.replace("your-job", job));
        ServerFixture.until(() -> Files.exists(fixture.directory.resolve("waiting")));
    }

    private String outputAfterTheWait() throws IOException {
        fixture.file("go", "");
        ServerFixture.until(() -> !process.isAlive());
        return Files.readString(fixture.directory.resolve("output"));
    }

    private String waitFor(String file) {
        return "until [ -e '" + fixture.directory.resolve(file) + "' ]; do /bin/sleep 0.05; done";
    }

    private void start(String... words) throws IOException {
        process = new ProcessBuilder(words)
                .directory(fixture.directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(fixture.directory.resolve("output").toFile())
                .start();
    }
}

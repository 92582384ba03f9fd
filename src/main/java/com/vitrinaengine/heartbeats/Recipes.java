package com.vitrinaengine.heartbeats;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.vitrinaengine.check.CheckSettings;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The lines that a heartbeat's page offers to paste. Each sends the start and the end of a run with one id, by POST so that
 * post_only cannot break it. Each tries the end again for five minutes, and none keeps the job waiting for more than five seconds.
 */
public final class Recipes {
    /**
     * The start is sent beside the job, and is awaited so that it cannot arrive after the end. The loop is the shell's, because
     * older releases of curl do not retry a connection that was reset, as one to a restarting container is. There is no percent
     * sign, which cron would take for the end of the line, so printf makes those of date's format. The time of the start orders
     * runs whose results arrive out of order. systemd needs none, since it starts no run until the last result has been sent.
     */
    private static final String SHELL = "u='%s'; r=$(cat /proc/sys/kernel/random/uuid 2>/dev/null || uuidgen); "
            + "t=$(date +$(printf '\\045s.\\045N')); "
            + "p() { for i in $(seq 60); do e=$(curl -fsS -m 10 -d '' \"$u/$1?rid=$r&started=$t\" 2>&1) && return; sleep 5; done; "
            + "echo \"$e\" >&2; }; p start & (your-job); s=$?; wait; p $s";

    private static final String SERVICE = """
            [Service]
            Type=oneshot
            ExecStartPre=-/usr/bin/timeout 5 sh -c 'until curl -fsS -d "" -o /dev/null "%1$s/start?rid=${INVOCATION_ID}"; do sleep 1; done'
            ExecStart=/path/to/your-job
            ExecStopPost=-/usr/bin/timeout 300 sh -c 'until curl -fsS -m 10 -d "" -o /dev/null "%1$s/${SERVICE_RESULT}?rid=${INVOCATION_ID}"; do sleep 5; done'
            TimeoutStopSec=6min""";

    /** The status is 1 until the job has given one, so that a job that cannot be started has failed. */
    private static final String POWERSHELL = """
            $u = '%s'; $r = New-Guid; $t = [DateTimeOffset]::UtcNow.ToUnixTimeMilliseconds() / 1000
            try { Invoke-RestMethod "$u/start?rid=$r&started=$t" -Method Post -TimeoutSec 5 } catch {}
            $s = 1
            try { & your-job.exe; $s = $LASTEXITCODE } catch { Write-Warning $_ }
            foreach ($i in 1..60) {
              try { Invoke-RestMethod "$u/${s}?rid=$r&started=$t" -Method Post -TimeoutSec 10; break } catch { Start-Sleep 5 }
            }""";

    /** A step without a range, like 5/10, a range that ends on day 0, like sat-sun, and L for the last day. */
    private static final Pattern NOT_IN_EVERY_CRON = Pattern.compile("(?:^|[ ,])\\w+/|-(?:sun|0+)\\b| l ");

    private final String url;
    private final Expectation expected;
    private final @Nullable String cronSchedule;

    Recipes(String url, CheckSettings settings) {
        this.url = url;
        expected = Expectation.of(settings);
        String typed = Strings.nullToEmpty(settings.text(HeartbeatCheck.SCHEDULE));
        Cron schedule = expected.schedule();
        if (schedule == null) {
            cronSchedule = every(requireNonNull(expected.period())).orElse(null);
        } else if (OnCalendar.isMeant(typed) || NOT_IN_EVERY_CRON.matcher(typed).find()) {
            cronSchedule = schedule.forCrontab().orElse(null);
        } else {
            cronSchedule = typed;
        }
    }

    public String url() {
        return url;
    }

    /** Whether {@link #cron} begins with a schedule. Cron cannot run a job every 90 minutes, or on a month's last day. */
    public boolean cronHasSchedule() {
        return cronSchedule != null;
    }

    /** The zone that the job's machine must be in for cron to keep the schedule. Null for a period, which any zone keeps. */
    public @Nullable String cronZone() {
        return expected.schedule() == null ? null : expected.zone().getId();
    }

    /** Whether a change of the clocks makes cron wait an hour longer than the period. */
    public boolean cronShiftsWithTheClocks() {
        Duration period = expected.period();
        return cronSchedule != null && period != null && period.compareTo(Duration.ofHours(1)) > 0;
    }

    public String cron() {
        return (cronSchedule == null ? "" : cronSchedule + " ") + SHELL.formatted(url);
    }

    public String systemdService() {
        return SERVICE.formatted(url);
    }

    /** By default a timer may be a minute late, which is the whole of the shortest default grace. */
    public String systemdTimer() {
        Cron schedule = expected.schedule();
        Stream<String> times = schedule == null
                ? Stream.of(
                        "OnActiveSec=1s",
                        "OnUnitActiveSec=" + requireNonNull(expected.period()).toSeconds() + "s")
                : OnCalendar.write(schedule, expected.zone()).stream().map(it -> "OnCalendar=" + it);
        return times.collect(
                Collectors.joining("\n", "[Timer]\n", "\nAccuracySec=1s\n\n[Install]\nWantedBy=timers.target"));
    }

    public String powerShell() {
        return POWERSHELL.formatted(url);
    }

    /** A crontab's schedule whose runs are exactly this far apart. */
    private static Optional<String> every(Duration period) {
        long minutes = period.toMinutes();
        long hours = period.toHours();
        if (period.equals(Duration.ofMinutes(minutes)) && minutes < 60 && 60 % minutes == 0) {
            return Optional.of(step(minutes) + " * * * *");
        }
        if (period.equals(Duration.ofHours(hours)) && hours < 24 && 24 % hours == 0) {
            return Optional.of("0 " + step(hours) + " * * *");
        }
        return period.equals(Duration.ofDays(1))
                ? Optional.of("0 4 * * *")
                : period.equals(Duration.ofDays(7)) ? Optional.of("0 4 * * 0") : Optional.empty();
    }

    private static String step(long size) {
        return size == 1 ? "*" : "*/" + size;
    }
}

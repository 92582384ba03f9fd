package com.vitrinaengine.heartbeats;

import com.vitrinaengine.check.CheckSettings;
import com.vitrinaengine.check.PassiveKind;
import com.vitrinaengine.core.Durations;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.input.Choices;
import com.vitrinaengine.core.input.Setting;
import com.vitrinaengine.core.net.NoTarget;
import com.vitrinaengine.core.net.Target;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** The settings of a heartbeat's monitor. {@link HeartbeatService} runs these monitors. */
public final class HeartbeatCheck extends PassiveKind {
    static final String ID = "heartbeat";

    private static final Instant UNDER_TODAYS_ZONE_RULES = Instant.parse("2040-01-01T00:00:00Z");

    static final Setting PERIOD = Setting.text(
                    "period",
                    "Period",
                    "How often the job runs. Give this or a schedule.",
                    typed -> duration(typed, Duration.ofSeconds(1)))
            .as(Setting.Shape.DURATION);

    static final Setting SCHEDULE = Setting.text(
            "schedule",
            "Schedule",
            "As in a crontab, like 30 2 * * *, or as systemd's OnCalendar, like Mon..Fri 02:30.",
            Cron::normalise);

    static final Setting TIME_ZONE = Setting.text(
                    "time_zone",
                    "Time zone",
                    "The time zone of the machine that runs the job, like Europe/Paris.",
                    typed -> Choices.zone(typed).getId())
            .as(Setting.Shape.ZONE)
            .or("UTC");

    static final Setting GRACE = Setting.text(
                    "grace",
                    "Grace",
                    "How late the signal may be, and how long a run may take. Empty means a quarter of the time between runs, from a minute to an hour.",
                    typed -> duration(typed, Duration.ZERO))
            .as(Setting.Shape.DURATION);

    static final Setting POST_ONLY = Setting.flag("post_only", "Count only POST requests", false)
            .hinted("Then neither a click on the URL nor a mail scanner that opens it can pass for the job.");

    public HeartbeatCheck() {
        super(
                ID,
                new Description("Heartbeat", "Checks that a backup or another job runs on time, and succeeds.", ""),
                PERIOD,
                SCHEDULE,
                TIME_ZONE,
                GRACE,
                POST_ONLY);
    }

    @Override
    public boolean hasPingUrl() {
        return true;
    }

    @Override
    public List<AddressField> addressFields() {
        return List.of();
    }

    @Override
    public Phrase caveat(CheckSettings given) {
        return Phrase.of(
                "Up means only that the job reported a success on time. Vitrina does not see what the job did.");
    }

    @Override
    protected Target parse(String typed) {
        throw new InvalidInput(
                "A heartbeat has no URL to check: its job calls Vitrina. Add a monitor with type: heartbeat.");
    }

    @Override
    protected Target restore(String normal) {
        return new NoTarget(ID);
    }

    @Override
    protected void decode(Target target, CheckSettings stored) {
        var unused = Expectation.of(stored);
    }

    @Override
    public void validate(Target target, CheckSettings given) {
        if (given.has(PERIOD) == given.has(SCHEDULE)) {
            throw new InvalidInput(
                    PERIOD.key(),
                    "A heartbeat needs either a period, like 1d, or a schedule, like 30 2 * * *, and not both.");
        }
        var unused = Expectation.of(given).runAfter(UNDER_TODAYS_ZONE_RULES);
    }

    private static String duration(String typed, Duration min) {
        return Durations.format(Durations.within(Durations.parse(typed), min, Duration.ofDays(366)));
    }
}

package com.vitrinaengine.reports;

import static com.vitrinaengine.text.Words.t;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Preconditions;
import com.google.common.collect.Comparators;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Audit;
import com.vitrinaengine.accounts.Preferences;
import com.vitrinaengine.alerting.channels.SendResult;
import com.vitrinaengine.alerting.channels.email.Email;
import com.vitrinaengine.alerting.delivery.ReportAlerts;
import com.vitrinaengine.alerting.delivery.TestAlerts;
import com.vitrinaengine.alerting.queue.MailQueue;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.NotFound;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.Turns;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.core.state.Period;
import com.vitrinaengine.definitions.Definitions;
import com.vitrinaengine.definitions.Stored;
import com.vitrinaengine.definitions.StoredKeys;
import com.vitrinaengine.monitors.Scope;
import com.vitrinaengine.net.smtp.Mail;
import com.vitrinaengine.statuspage.StatusPages;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Isolation;
import com.vitrinaengine.store.Randoms;
import com.vitrinaengine.text.Words;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The monthly reports. Marking a month as sent and queueing its mail are one transaction, so that it goes once. */
public final class ReportSchedules extends Definitions<ReportSchedule> {
    private static final Logger LOG = LoggerFactory.getLogger(ReportSchedules.class);
    /** Time for the month's last checks to be stored, and its last outage to be confirmed. */
    private static final Duration SETTLING = Duration.ofMinutes(10);

    /** A clock that has jumped further is likelier to be wrong, and clients are not mailed on its word. */
    private static final Duration LONGEST_DOWNTIME = Duration.ofDays(45);

    private static final Phrase DAMAGED = Phrase.of("Its stored settings are damaged, so it is out of service.");

    private final Reports reports;

    /** @param problem why the last month's has not gone, or not to everyone */
    public record Progress(
            YearMonth next,
            @Nullable Instant sentAt,
            @Nullable Phrase problem) {}

    public ReportSchedules(Database database, Audit audit, StatusPages statusPages, Time time) {
        super(ReportSchedule.KIND, database, audit, time);
        reports = new Reports(database, statusPages, time);
    }

    public Reports reports() {
        return reports;
    }

    public Progress progress(Stored<ReportSchedule> reportSchedule) {
        return database.read(handle -> {
            MailQueue.Outcome mail = MailQueue.outcome(handle, reportSchedule.id());
            return handle.select(
                            "SELECT sent_month, problem FROM report_schedules WHERE serial = ?",
                            reportSchedule.serial())
                    .map((row, context) -> new Progress(
                            monthAfter(row.getString("sent_month")),
                            mail.sentAt(),
                            Optional.ofNullable(Columns.phraseOrNull(row, "problem"))
                                    .orElse(mail.failure())))
                    .findOne()
                    .orElseThrow(() -> new NotFound("report"));
        });
    }

    /** The one that will be mailed next, as far as its month has come. */
    public Report preview(Stored<ReportSchedule> reportSchedule) {
        requireSound(reportSchedule);
        ReportSpec reportSpec = reportSchedule.spec().reportSpec();
        ZoneId zone = reportSpec.preferences().zone();
        return reports.make(
                reportSchedule.workspace(),
                reportSpec,
                Period.of(
                        Comparators.min(
                                progress(reportSchedule).next(),
                                YearMonth.from(time.now().atZone(zone))),
                        zone));
    }

    /** Mails the preview at once to the address under {@code to}, and to none of its own. */
    public SendResult sendTest(Actor actor, String id, Node input, TestAlerts tests) {
        Stored<ReportSchedule> reportSchedule = get(actor.workspace(), id);
        requireSound(reportSchedule);
        String to = new Fields(input, "A test", List.of("to")).required("to", Email::parseAddress, null);
        SendResult result = tests.mail(
                actor,
                requireNonNull(reportSchedule.spec().mailChannel()),
                () -> mail(List.of(to), "[Test] ", preview(reportSchedule)));
        database.update(handle -> note(handle, actor, "tested", reportSchedule, to));
        return result;
    }

    /**
     * Queues one month of each report that is due. A month that ended while Vitrina was off is sent late.
     *
     * @param believed the time by a clock that does not jump
     */
    public void sendDue(Instant believed) {
        if (believed.plus(LONGEST_DOWNTIME).isBefore(time.now())) {
            return;
        }
        String present = YearMonth.from(time.now().plus(Duration.ofDays(1)).atZone(ZoneOffset.UTC))
                .toString();
        // A month that was sent while the clock was ahead is still to come.
        database.update(handle -> handle.execute(
                "UPDATE report_schedules SET sent_month = ? WHERE sent_month >= ? OR COALESCE(sent_month, '') NOT LIKE '2___-__'",
                YearMonth.parse(present).minusMonths(1).toString(),
                present));
        // No zone's month ends a day before UTC's.
        String ended = YearMonth.parse(present).minusMonths(1).toString();
        Isolation.each(
                Turns.interleave(database.read(handle -> where(handle, "sent_month < ?", ended)), Stored::workspace),
                this::sendIfDue,
                (reportSchedule, cause) -> {
                    if (holdBack(
                            reportSchedule,
                            Phrase.of("Something went wrong inside Vitrina. The server's log says what."))) {
                        LOG.error(
                                "The monthly report {} could not be made",
                                reportSchedule.spec().name(),
                                cause);
                    }
                });
    }

    private void sendIfDue(Stored<ReportSchedule> reportSchedule) {
        if (reportSchedule.damaged()) {
            holdBack(reportSchedule, DAMAGED);
            return;
        }
        ReportSchedule spec = reportSchedule.spec();
        YearMonth month = progress(reportSchedule).next();
        Period range = Period.of(month, spec.reportSpec().preferences().zone());
        if (range.to().plus(SETTLING).isAfter(time.now())) {
            return;
        }
        try {
            Mail mail = mail(spec.to(), "", reports.make(reportSchedule.workspace(), spec.reportSpec(), range));
            finish(reportSchedule, month, List.of(new MailQueue.Letter(mail, null)), null);
        } catch (InvalidInput e) {
            LOG.warn("The monthly report {} was not sent: {}", spec.name(), e.getMessage());
            finish(reportSchedule, month, List.of(), e.phrase());
        }
    }

    /** Shows and announces why a month is late. It stays due, and goes once the cause is mended. Returns whether the problem is new. */
    @CanIgnoreReturnValue
    private boolean holdBack(Stored<ReportSchedule> reportSchedule, Phrase problem) {
        return database.write(handle -> {
            boolean changed = handle.execute(
                            "UPDATE report_schedules SET problem = ? WHERE serial = ? AND COALESCE(problem, '') <> ?",
                            Columns.text(problem),
                            reportSchedule.serial(),
                            Columns.text(problem))
                    > 0;
            if (changed) {
                alerts(reportSchedule).failed(handle, problem, time.now());
            }
            return changed;
        });
    }

    private static void requireSound(Stored<ReportSchedule> reportSchedule) {
        if (reportSchedule.damaged()) {
            throw InvalidInput.of("{0}: {1}", reportSchedule.spec().name(), DAMAGED);
        }
    }

    /** If the stored month is damaged, the present one is next: no client gets a report twice. */
    private YearMonth monthAfter(@Nullable String sent) {
        return sent != null && sent.matches("\\d{4}-(0[1-9]|1[0-2])")
                ? YearMonth.parse(sent).plusMonths(1)
                : YearMonth.from(time.now().atZone(ZoneOffset.UTC));
    }

    private static ReportAlerts alerts(Stored<ReportSchedule> reportSchedule) {
        return new ReportAlerts(
                reportSchedule.workspace(),
                reportSchedule.id(),
                reportSchedule.spec().name());
    }

    @Override
    protected ReportSchedule decode(StoredKeys keys, ResultSet row) {
        Scope scope = new Scope(keys.requiredTexts("monitors"), keys.requiredTexts("tags"));
        List<String> to = keys.texts("to");
        Preconditions.checkArgument(!to.isEmpty(), "It has no address");
        return new ReportSchedule(
                new ReportSpec(
                        keys.text("title"),
                        scope,
                        keys.number("target"),
                        keys.preferences(),
                        keys.optional("version")
                                .map(code -> Text.fromCode(ReportSpec.Version.class, code))
                                .orElse(ReportSpec.Version.CLIENT)),
                scope.equals(Scope.ALL),
                to,
                keys.text("mail_channel"));
    }

    /** A report to nobody, on a monitor that does not exist. */
    @Override
    protected ReportSchedule standIn(ResultSet row) throws SQLException {
        String id = row.getString("id");
        return new ReportSchedule(
                new ReportSpec(
                        StoredKeys.salvage(row.getString("document"), "title").orElse(id),
                        new Scope(List.of(id), List.of()),
                        ReportSpec.TARGET,
                        Preferences.STANDARD,
                        ReportSpec.Version.CLIENT),
                false,
                List.of(),
                null);
    }

    @Override
    protected Object likeness(ReportSchedule reportSchedule) {
        return reportSchedule.to();
    }

    @Override
    protected ReportSchedule settle(Handle handle, ReportSchedule wanted, Change<ReportSchedule> change) {
        long workspace = change.actor().workspace();
        Stored<ReportSchedule> before = change.before();
        if (wanted.lacksScope()
                && (before == null || !before.spec().reportSpec().scope().equals(Scope.ALL))) {
            throw new InvalidInput(
                    "monitors", "Choose what the report covers: monitors, tags, or all monitors (all_monitors: true).");
        }
        return new ReportSchedule(
                wanted.reportSpec()
                        .over(wanted.reportSpec()
                                .scope()
                                .resolve(
                                        handle,
                                        workspace,
                                        before == null
                                                ? Scope.ALL
                                                : before.spec().reportSpec().scope(),
                                        change.inConfig())),
                wanted.reportSpec().scope().equals(Scope.ALL),
                wanted.to(),
                MailQueue.channel(handle, workspace, wanted.mailChannel()));
    }

    @Override
    protected void saved(Handle handle, Stored<ReportSchedule> reportSchedule) {
        handle.execute(
                "UPDATE report_schedules SET sent_month = COALESCE(sent_month, ?) WHERE serial = ?",
                YearMonth.from(time.now()
                                .atZone(reportSchedule
                                        .spec()
                                        .reportSpec()
                                        .preferences()
                                        .zone()))
                        .minusMonths(1)
                        .toString(),
                reportSchedule.serial());
        MailQueue.route(handle, reportSchedule.id(), reportSchedule.spec().mailChannel());
    }

    @Override
    protected void archiving(Handle handle, Stored<ReportSchedule> reportSchedule) {
        MailQueue.suspend(handle, reportSchedule.id());
        alerts(reportSchedule).closed(handle, "archived", time.now());
    }

    /** Of the months that ended while it was archived, only the last is sent. */
    @Override
    protected void returning(Handle handle, Stored<ReportSchedule> reportSchedule) {
        String skipped = YearMonth.from(time.now()
                        .atZone(reportSchedule.spec().reportSpec().preferences().zone()))
                .minusMonths(2)
                .toString();
        handle.execute(
                "UPDATE report_schedules SET sent_month = ? WHERE serial = ? AND sent_month < ?",
                skipped,
                reportSchedule.serial(),
                skipped);
    }

    @Override
    protected void removing(Handle handle, Stored<ReportSchedule> reportSchedule) {
        MailQueue.route(handle, reportSchedule.id(), null);
        alerts(reportSchedule).closed(handle, "deleted", time.now());
    }

    private void finish(
            Stored<ReportSchedule> reportSchedule,
            YearMonth month,
            List<MailQueue.Letter> letters,
            @Nullable Phrase problem) {
        database.update(handle -> {
            if (handle.execute(
                            "UPDATE report_schedules SET sent_month = ?, problem = ? WHERE serial = ? AND sent_month < ?",
                            month.toString(),
                            Columns.text(problem),
                            reportSchedule.serial(),
                            month.toString())
                    > 0) {
                MailQueue.post(handle, reportSchedule.id(), letters, time.now());
                if (problem != null) {
                    alerts(reportSchedule).failed(handle, problem, time.now());
                }
                note(
                        handle,
                        Actor.operator("Vitrina").in(reportSchedule.workspace()),
                        problem == null ? "queued" : "failed",
                        reportSchedule,
                        month + (problem == null ? "" : ": " + problem));
            }
        });
    }

    private static Mail mail(List<String> to, String prefix, Report report) {
        ReportLayout layout = ReportLayout.of(report);
        String text = Words.in(
                layout.language(),
                () -> layout.verdict() + "\n\n"
                        + layout.figures().stream()
                                .map(figure -> t("{0}: {1}", figure.label(), figure.value()))
                                .collect(Collectors.joining("\n"))
                        + "\n\n" + t("The full report is attached.")
                        + (layout.sender().name() == null
                                ? ""
                                : "\n\n" + layout.sender().name()));
        return Email.letter(
                Randoms.id("msg"),
                to,
                prefix + String.join(" · ", layout.kind(), layout.title(), layout.period()),
                text,
                List.of(),
                null,
                Stream.of(Format.PDF, Format.CSV)
                        .map(format ->
                                new Mail.Attachment(format.fileName(report), format.type(), format.write(report)))
                        .toList());
    }
}

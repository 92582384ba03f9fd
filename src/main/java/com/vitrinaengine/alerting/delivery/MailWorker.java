package com.vitrinaengine.alerting.delivery;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Collections2;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import com.vitrinaengine.accounts.Audit;
import com.vitrinaengine.accounts.Workspace;
import com.vitrinaengine.accounts.Workspaces;
import com.vitrinaengine.alerting.catalog.AlertChannel;
import com.vitrinaengine.alerting.channels.SendResult;
import com.vitrinaengine.alerting.queue.MailQueue;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.net.smtp.Mail;
import com.vitrinaengine.runtime.Loop;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Isolation;
import com.vitrinaengine.store.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jdbi.v3.core.Handle;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends the mail in the outbox, one mail at a time through each channel. It never waits for a mail server, and each
 * workspace has its own places, so a silent server holds up only its own channel's mail.
 */
public final class MailWorker {
    private static final Logger LOG = LoggerFactory.getLogger(MailWorker.class);

    /** Longer than an attempt, so that no other server takes the mail meanwhile. */
    private static final Duration LEASE = Duration.ofMinutes(2);

    private static final int MAX_PER_WORKSPACE = 20;

    /** The oldest mail of each channel. A subscriber's mail waits for the earlier mail that they are still owed. */
    private static final String DUE = """
            SELECT MIN(o.serial) AS serial, r.channel, r.workspace FROM outbox o JOIN mail_routes r ON r.owner = o.owner
            WHERE o.not_before <= ? AND NOT r.archived
              AND NOT EXISTS (SELECT 1 FROM deliveries WHERE serial = o.delivery AND state = 'failed')
              AND NOT EXISTS (SELECT 1 FROM outbox e WHERE e.about = o.about AND e.serial < o.serial
                AND NOT EXISTS (SELECT 1 FROM deliveries WHERE serial = e.delivery AND state = 'failed'))
            GROUP BY r.channel, r.workspace ORDER BY 1""";

    private final Database database;
    private final Sender sender;
    private final Runnable wake;
    private final MailAttempts attempts;

    /** By the mail's serial. */
    private final Map<Long, Due> underWay = new ConcurrentHashMap<>();

    private final Queue<Finished> unrecorded = new ConcurrentLinkedQueue<>();

    private record Due(long serial, long channel, long workspace) {}

    /** @param document the mail as it is stored */
    private record Taken(Due due, MailAttempts.Row row, String document) {}

    private record Finished(MailAttempts.Sent mail, SendResult result) {}

    /** @param wake asks for {@link #work} to be called soon */
    public MailWorker(Database database, Audit audit, Sender sender, Runnable wake) {
        this.database = database;
        this.sender = sender;
        this.wake = wake;
        attempts = new MailAttempts(audit, sender.time());
    }

    /** Records what has finished and starts what is due. */
    public void work() {
        record();
        List<Due> chosen = choose(database.read(handle -> handle.select(
                        DUE, sender.time().now().toEpochMilli())
                .map((row, context) -> new Due(row.getLong("serial"), row.getLong("channel"), row.getLong("workspace")))
                .list()));
        if (!chosen.isEmpty()) {
            Isolation.each(
                    database.write(handle -> chosen.stream()
                            .flatMap(due -> take(handle, due).stream())
                            .toList()),
                    this::start,
                    (taken, cause) -> {
                        LOG.error(
                                "The mail of {} could not be read", taken.row().owner(), cause);
                        underWay.put(taken.due().serial(), taken.due());
                        finish(
                                new MailAttempts.Sent(
                                        taken.row(), null, taken.row().owner()),
                                new SendResult(
                                        SendResult.Disposition.FAILED,
                                        null,
                                        Phrase.of("The stored mail or its channel is damaged, so it was not sent."),
                                        null));
                    });
        }
    }

    public boolean idle() {
        return underWay.isEmpty();
    }

    /** For a server that is stopping: waits for the mail under way, so that it is not sent again. A failure is only logged. */
    public void close() {
        Loop.every(
                        Duration.ZERO,
                        "sending the last mail",
                        () -> Loop.drain(Sender.DEADLINE, () -> {
                            record();
                            return idle();
                        }))
                .runOnce();
    }

    private List<Due> choose(List<Due> due) {
        Set<Long> busyChannels = Set.copyOf(Collections2.transform(underWay.values(), Due::channel));
        Multiset<Long> perWorkspace = HashMultiset.create(Collections2.transform(underWay.values(), Due::workspace));
        List<Due> chosen = new ArrayList<>();
        for (Due mail : due) {
            if (!busyChannels.contains(mail.channel())
                    && !underWay.containsKey(mail.serial())
                    && perWorkspace.add(mail.workspace(), 1) < MAX_PER_WORKSPACE) {
                chosen.add(mail);
            }
        }
        return chosen;
    }

    /** Nothing if another server has taken the mail since it was read. */
    private Optional<Taken> take(Handle handle, Due due) {
        Instant now = sender.time().now();
        return handle.select(
                        "UPDATE outbox SET not_before = ? WHERE serial = ? AND not_before <= ? RETURNING owner, about, mail, recipient, delivery, give_up_at",
                        now.plus(LEASE).toEpochMilli(),
                        due.serial(),
                        now.toEpochMilli())
                .map((row, context) -> new Taken(
                        due,
                        new MailAttempts.Row(
                                due.serial(),
                                row.getString("owner"),
                                due.workspace(),
                                due.channel(),
                                row.getString("about"),
                                row.getString("recipient"),
                                Columns.longOrNull(row, "delivery"),
                                Columns.instant(row, "give_up_at")),
                        row.getString("mail")))
                .findOne();
    }

    private void start(Taken taken) {
        MailAttempts.Row row = taken.row();
        Mail mail = Json.MAPPER.readValue(taken.document(), Mail.class);
        AlertChannel channel =
                database.read(handle -> handle.select("SELECT * FROM channels WHERE serial = ?", row.channel())
                        .map((found, context) -> sender.channels().read(found))
                        .one());
        Workspace workspace = database.read(handle -> Workspaces.bySerial(handle, row.workspace()));
        MailAttempts.Sent sent = new MailAttempts.Sent(row, channel, requireNonNull(mail.subject()));
        if (channel.damage() != null) {
            underWay.put(row.serial(), taken.due());
            finish(sent, Sender.notSentTo(channel));
            return;
        }
        CompletableFuture<Map<String, SendResult>> sending = MailQueue.send(
                channel.spec(),
                mail,
                row.recipient() == null ? mail.to() : List.of(row.recipient()),
                sender.transport(workspace));
        underWay.put(row.serial(), taken.due());
        // A subscriber's address is left out of the error.
        var unused = sending.thenApply(results ->
                        row.isReport() ? SendResult.combining(results) : Iterables.getOnlyElement(results.values()))
                .exceptionally(bug -> {
                    LOG.error("Sending the mail of {} failed inside Vitrina", row.owner(), bug);
                    return Attempts.INTERNAL_FAILURE;
                })
                .thenAccept(result -> finish(sent, result));
    }

    private void finish(MailAttempts.Sent mail, SendResult result) {
        unrecorded.add(new Finished(mail, result));
        wake.run();
    }

    /** A mail stays under way until its result is on disk, so a failing database repeats nothing. */
    private void record() {
        List<Finished> finished = List.copyOf(unrecorded);
        if (finished.isEmpty()) {
            return;
        }
        Isolation.inBatches(
                finished,
                batch -> {
                    database.update(handle -> batch.forEach(it -> attempts.record(handle, it.mail(), it.result())));
                    batch.forEach(this::forget);
                },
                (it, cause) -> {
                    LOG.error(
                            "What became of the mail of {} could be recorded only in part",
                            it.mail().row().owner(),
                            cause);
                    database.update(
                            handle -> attempts.recordLeast(handle, it.mail().row(), it.result()));
                    forget(it);
                });
    }

    private void forget(Finished finished) {
        unrecorded.remove(finished);
        underWay.remove(finished.mail().row().serial());
    }
}

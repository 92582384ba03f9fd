package com.vitrinaengine.alerting.queue;

import com.google.common.base.Strings;
import com.google.common.collect.Maps;
import com.vitrinaengine.alerting.catalog.ChannelSpec;
import com.vitrinaengine.alerting.channels.ChannelTransport;
import com.vitrinaengine.alerting.channels.SendResult;
import com.vitrinaengine.alerting.channels.email.Email;
import com.vitrinaengine.alerting.delivery.RetryPolicy;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.net.smtp.Mail;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Rows;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The outbox: reports and subscribers' mail, sent through an e-mail channel's server. The mail worker sends them. */
public final class MailQueue {
    private MailQueue() {}

    /** @param subscriber the id of one whose leaving withdraws the mail; null for a report */
    public record Letter(Mail mail, @Nullable String subscriber) {}

    /**
     * What became of an owner's reports.
     *
     * @param sentAt when a server last took one
     * @param failure of the latest attempt, until that report has gone to everyone
     */
    public record Outcome(
            @Nullable Instant sentAt, @Nullable Phrase failure) {}

    /** The id of the e-mail channel with this name or id, or of the workspace's first if none is given. */
    public static String channel(Handle handle, long workspace, @Nullable String word) {
        return handle.select(
                        "SELECT id FROM channels WHERE workspace = ? AND type = 'email' AND NOT deleted AND (? OR id = ? OR name = ?) ORDER BY serial LIMIT 1",
                        workspace,
                        word == null,
                        Strings.nullToEmpty(word),
                        Strings.nullToEmpty(word))
                .mapTo(String.class)
                .findOne()
                .orElseThrow(() -> new InvalidInput(
                        "mail_channel",
                        word == null
                                ? Phrase.of("Add an e-mail channel first: its server sends the mail.")
                                : Phrase.of("There is no e-mail channel named {0}.", Text.quote(word))));
    }

    /** Says through which channel a page or a schedule sends. With none, its waiting mail is dropped. */
    public static void route(Handle handle, String owner, @Nullable String channelId) {
        if (channelId == null) {
            handle.execute("DELETE FROM mail_routes WHERE owner = ?", owner);
        } else {
            handle.execute(
                    "INSERT INTO mail_routes (owner, channel, workspace) SELECT ?, serial, workspace FROM channels WHERE id = ? ON CONFLICT (owner) DO UPDATE SET channel = excluded.channel, archived = FALSE",
                    owner,
                    channelId);
        }
    }

    /** Keeps its waiting mail until it is given a route again. */
    public static void suspend(Handle handle, String owner) {
        handle.execute("UPDATE mail_routes SET archived = TRUE WHERE owner = ?", owner);
    }

    public static void post(Handle handle, String owner, List<Letter> letters, Instant now) {
        Rows.write(
                handle,
                "INSERT INTO outbox (workspace, owner, about, mail, not_before, give_up_at) SELECT workspace, owner, ?, ?, ?, ? FROM mail_routes WHERE owner = ?",
                letters,
                letter -> Rows.of(
                        letter.subscriber(),
                        Json.write(letter.mail()),
                        now.toEpochMilli(),
                        now.plus(RetryPolicy.MAIL.giveUpAfter).toEpochMilli(),
                        owner));
    }

    public static Outcome outcome(Handle handle, String owner) {
        return handle.select("SELECT * FROM mail_routes WHERE owner = ?", owner)
                .map((row, context) ->
                        new Outcome(Columns.instantOrNull(row, "sent_at"), Columns.phraseOrNull(row, "failure")))
                .findOne()
                .orElse(new Outcome(null, null));
    }

    public static boolean uses(Handle handle, long channel) {
        return handle.select("SELECT EXISTS (SELECT 1 FROM mail_routes WHERE channel = ? AND NOT archived)", channel)
                .mapTo(boolean.class)
                .one();
    }

    /** The names of the workspace's channels that a status page or a monthly report sends through, although they cannot send mail. */
    public static Set<String> unfitChannels(Handle handle, long workspace) {
        return handle.select(
                        "SELECT c.name FROM channels c JOIN mail_routes r ON r.channel = c.serial WHERE c.workspace = ? AND c.type <> 'email' AND NOT r.archived",
                        workspace)
                .mapTo(String.class)
                .set();
    }

    /** Gives each recipient's result. */
    public static CompletableFuture<Map<String, SendResult>> send(
            ChannelSpec channel, Mail mail, List<String> recipients, ChannelTransport transport) {
        if (channel.type() instanceof Email email) {
            return email.send(channel.settings(), mail, recipients, transport);
        }
        SendResult unfit = new SendResult(
                SendResult.Disposition.FAILED,
                null,
                Phrase.of("The channel {0} cannot send mail. Choose an e-mail channel.", Text.quote(channel.name())),
                null);
        return CompletableFuture.completedFuture(Maps.toMap(recipients, recipient -> unfit));
    }
}

package com.vitrinaengine.alerting.channels.types;

import com.google.common.collect.Maps;
import com.vitrinaengine.alerting.channels.SendResult;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.net.smtp.Mail;
import com.vitrinaengine.net.smtp.SmtpRefusal;
import java.util.Map;
import java.util.Set;

/** Turns what a mail server did for each recipient into the result of an attempt. */
final class MailResults {
    private MailResults() {}

    static SendResult of(Mail.Outcome outcome) {
        SendResult.Disposition disposition = switch (outcome.kind()) {
            case ACCEPTED -> SendResult.Disposition.DELIVERED;
            case DEFERRED, UNCONFIRMED -> SendResult.Disposition.RETRY;
            case REFUSED -> SendResult.Disposition.FAILED;
        };
        SendResult result = new SendResult(disposition, outcome.code(), outcome.problem(), null);
        return outcome.kind() == Mail.Outcome.Kind.UNCONFIRMED ? result.asUnconfirmed() : result;
    }

    /** A refusal that concerns no recipient names none, and a doubtful address leads to the settings that hold it. */
    static SendResult combining(Map<String, SendResult> byRecipient) {
        Set<SendResult> distinct = Set.copyOf(byRecipient.values());
        SendResult any = distinct.iterator().next();
        if (distinct.size() == 1 && !SmtpRefusal.isAboutRecipient(any.error())) {
            return any;
        }
        return SendResult.combining(Maps.transformValues(
                byRecipient,
                result -> result.error() != null && SmtpRefusal.suggestsWrongAddress(result.error())
                        ? new SendResult(
                                result.disposition(),
                                result.status(),
                                result.error().then(Phrase.of("Look for a mistake in the channel's to or bcc.")),
                                null)
                        : result));
    }
}

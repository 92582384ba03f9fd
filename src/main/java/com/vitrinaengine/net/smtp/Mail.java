package com.vitrinaengine.net.smtp;

import com.google.common.collect.Maps;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Fault;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One e-mail, in text and HTML.
 *
 * @param id makes its Message-ID, which stays the same when it is sent again
 * @param unsubscribe a URL that ends the subscription on one POST, as RFC 8058 has it
 */
public record Mail(
        String id,
        List<String> to,
        String subject,
        String text,
        String html,
        @Nullable String unsubscribe,
        List<Attachment> attachments) {

    @SuppressWarnings("ArrayRecordComponent") // never compared
    public record Attachment(String name, String type, byte[] content) {}

    /**
     * @param recipients who gets it, whatever its To header says
     * @param publicHost this instance's host, with which it greets the server
     */
    public record Envelope(Mail mail, List<String> recipients, String publicHost) {
        public Map<String, Outcome> forAll(Outcome outcome) {
            return Maps.toMap(recipients, recipient -> outcome);
        }
    }

    /** @param problem in our own words, since a server's words may repeat what it was sent */
    public record Outcome(
            Kind kind, @Nullable Integer code, @Nullable Phrase problem) {
        public enum Kind {
            ACCEPTED,
            /** Worth another try. */
            DEFERRED,
            /** It was sent whole, and then the server said nothing. */
            UNCONFIRMED,
            REFUSED
        }

        public static Outcome of(Fault fault) {
            return new Outcome(
                    fault.reason().outcome() == com.vitrinaengine.core.check.Outcome.BLOCKED
                            ? Kind.REFUSED
                            : Kind.DEFERRED,
                    null,
                    fault.message());
        }

        /** As RFC 5321 has it: 5xx is final, and 4xx is temporary. */
        static Outcome answered(int code, Phrase advice) {
            return new Outcome(
                    code < 500 ? Kind.DEFERRED : Kind.REFUSED,
                    code,
                    Phrase.of("The mail server answered {0}.", code).then(advice));
        }
    }
}

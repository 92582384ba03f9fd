package com.vitrinaengine.egress;

import com.vitrinaengine.core.check.Fault;
import java.util.List;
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
     * @param accepted whether the server took it for anyone
     * @param passing whether to try again
     * @param problem in our own words, since a server's may repeat what it was sent
     */
    public record Outcome(
            boolean accepted,
            boolean passing,
            @Nullable Integer code,
            @Nullable String problem) {
        static Outcome of(Fault fault) {
            return new Outcome(
                    false,
                    fault.reason().outcome() != com.vitrinaengine.core.check.Outcome.BLOCKED,
                    null,
                    fault.message());
        }
    }
}

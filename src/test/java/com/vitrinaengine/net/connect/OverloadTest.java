package com.vitrinaengine.net.connect;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.net.AddressPolicy;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.net.exchange.Request;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OverloadTest {
    private static final Fault TIMEOUT = new Fault(Reason.TIMEOUT, Phrase.NONE);

    private final Overload overload = new Overload();

    @Test
    void theThirdFailureInARowStandsHoweverLongTheOverloadLasts() {
        assertThat(Stream.generate(() -> underOverload("a.test", TIMEOUT)).limit(4))
                .containsExactly(Fault.PROBE_OVERWHELMED, Fault.PROBE_OVERWHELMED, TIMEOUT, TIMEOUT);
    }

    @Test
    void anAnswerStartsTheCountAgain() {
        underOverload("a.test", TIMEOUT);
        underOverload("a.test", TIMEOUT);
        underOverload("a.test", null);

        assertThat(underOverload("a.test", TIMEOUT)).isEqualTo(Fault.PROBE_OVERWHELMED);
    }

    @Test
    void eachTargetHasItsOwnCount() {
        underOverload("a.test", TIMEOUT);
        underOverload("a.test", TIMEOUT);

        assertThat(underOverload("b.test", TIMEOUT)).isEqualTo(Fault.PROBE_OVERWHELMED);
    }

    @Test
    void aFailureThatNoDelayCanCauseStandsAtOnce() {
        for (Reason reason :
                new Reason[] {Reason.CONNECTION_REFUSED, Reason.DNS_NOT_FOUND, Reason.CERTIFICATE_EXPIRED}) {
            Fault fault = new Fault(reason, Phrase.NONE);
            assertThat(underOverload("a.test", fault)).isEqualTo(fault);
        }
    }

    private Fault underOverload(String host, Fault fault) {
        Request request = Request.get(WebUrl.parse(host), Duration.ofSeconds(10), AddressPolicy.OPERATOR);
        return overload.attribute(request, fault, 10, Duration.ofSeconds(6).toNanos());
    }
}

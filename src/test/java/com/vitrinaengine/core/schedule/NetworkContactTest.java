package com.vitrinaengine.core.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.InetAddresses;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.HostAddresses;
import com.vitrinaengine.core.check.Observation;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Timings;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What one check tells the {@link NetworkWatch}. */
class NetworkContactTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            8.8.8.8,      5,  ,            ANSWERED
            8.8.8.8,      5,  TLS_FAILED,  ANSWERED
            8.8.8.8,      -1, ,            NONE
            8.8.8.8,      -1, TIMEOUT,     UNREACHED
            8.8.8.8,      -1, PROBE_FAULT, LOCAL_ERROR
            2001:4860::1, -1, PROBE_FAULT, NONE
            8.8.8.8,      -1, OPTED_OUT,   NONE
            """)
    void aConnectionIsAnAnswerWhateverFollowsIt(
            String address, int connect, Reason reason, NetworkWatch.Contact contact) {
        assertThat(contact(address, connect, reason == null ? null : new Fault(reason, Phrase.NONE)))
                .isEqualTo(contact);
    }

    @Test
    void beingOverloadedIsNotBeingOffline() {
        assertThat(contact("8.8.8.8", -1, Fault.PROBE_OVERWHELMED)).isEqualTo(NetworkWatch.Contact.NONE);
    }

    @ParameterizedTest
    @CsvSource({"8.9.1.2, 0x0809", "200.1.0.0, 0xc801", "2001:4860:1::1, 0x20014860", "10.0.0.1, -1", ", 0"})
    void aNetworkIsTheStartOfAPublicAddress(String address, long network) {
        assertThat(NetworkWatch.networkOf(address == null ? null : InetAddresses.forString(address)))
                .isEqualTo(network);
    }

    private static NetworkWatch.Contact contact(String address, int connect, Fault fault) {
        return NetworkWatch.Contact.in(new Observation(
                Instant.EPOCH,
                InetAddresses.forString(address),
                HostAddresses.UNKNOWN,
                new Timings(-1, connect, -1, -1, connect),
                null,
                null,
                List.of(),
                fault));
    }
}

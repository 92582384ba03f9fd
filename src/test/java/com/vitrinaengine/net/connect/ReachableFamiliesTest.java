package com.vitrinaengine.net.connect;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.InetAddresses;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.testing.ManualTime;
import java.net.InetAddress;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ReachableFamiliesTest {
    private static final InetAddress SILENT = InetAddresses.forString("2a00:1::1");

    private final ManualTime time = new ManualTime();
    private final ReachableFamilies families = new ReachableFamilies(time);

    @Test
    void silenceIsAnAddressesFaultOnlyWhileOthersOfItsFamilyAnswer() {
        families.reached(InetAddresses.forString("::1"));
        families.reached(InetAddresses.forString("8.1.2.3"));
        assertThat(families.isAddressAtFault(SILENT, Reason.TIMEOUT)).isFalse();
        assertThat(families.isGivenUp(SILENT)).isTrue();

        families.reached(InetAddresses.forString("2a00:2::1"));
        assertThat(families.isGivenUp(SILENT)).isFalse();
        assertThat(families.isAddressAtFault(SILENT, Reason.TIMEOUT)).isTrue();

        time.pass(Duration.ofMinutes(2));
        assertThat(families.isAddressAtFault(SILENT, Reason.CONNECTION_FAILED)).isFalse();
        assertThat(families.isAddressAtFault(SILENT, Reason.CONNECTION_REFUSED)).isTrue();
        assertThat(families.isAddressAtFault(SILENT, Reason.PROBE_FAULT)).isFalse();
    }
}

package com.vitrinaengine.core.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.InetAddresses;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NetworkWatchTest {
    private final List<String> log = new ArrayList<>();
    private final NetworkWatch<String> watch = new NetworkWatch<>(false, new NetworkWatch.Listener<>() {
        @Override
        public void release(String check, boolean ours) {
            log.add(ours ? "ours" : check);
        }

        @Override
        public void changed(boolean offline) {
            log.add(offline ? "lost" : "back");
        }
    });

    @Test
    void aMinuteWithoutAnyPublicAnswerIsOneNoticeAndNoIncident() {
        knowFiveNetworks();
        IntStream.range(0, 100).forEach(second -> see(second, 1 + second % 5, NetworkWatch.Contact.UNREACHED));
        see(100, NetworkWatch.PRIVATE, NetworkWatch.Contact.UNREACHED);
        see(101, NetworkWatch.PRIVATE, NetworkWatch.Contact.ANSWERED);
        see(102, 3, NetworkWatch.Contact.ANSWERED);

        assertThat(log)
                .startsWith("lost")
                .endsWith("UNREACHED", "ANSWERED", "back", "ANSWERED")
                .containsOnlyOnce("lost", "UNREACHED");
        assertThat(Collections.frequency(log, "ours")).isEqualTo(100);
    }

    @Test
    void fiftySitesOfOneDeadProviderAreFiftyFailures() {
        knowFiveNetworks();
        IntStream.range(0, 50).forEach(second -> see(second, 1 + second % 4, NetworkWatch.Contact.UNREACHED));
        watch.tick(60_000);

        assertThat(log).hasSize(50).containsOnly("UNREACHED");
    }

    @Test
    void oneAnswerReleasesWhatWasHeldAsTheSitesOwnFailures() {
        knowFiveNetworks();
        IntStream.range(0, 20).forEach(second -> see(second, 1 + second, NetworkWatch.Contact.UNREACHED));
        assertThat(log).isEmpty();
        see(20, 9, NetworkWatch.Contact.ANSWERED);
        watch.tick(200_000);

        assertThat(log).hasSize(21).containsOnly("UNREACHED", "ANSWERED");
    }

    @Test
    void withFewNetworksNothingIsHeldBack() {
        see(0, 1, NetworkWatch.Contact.UNREACHED);

        assertThat(log).containsExactly("UNREACHED");
    }

    @Test
    void localErrorsAloneAreEnough() {
        see(0, NetworkWatch.PRIVATE, NetworkWatch.Contact.LOCAL_ERROR);
        see(60, NetworkWatch.PRIVATE, NetworkWatch.Contact.LOCAL_ERROR);
        see(120, NetworkWatch.PRIVATE, NetworkWatch.Contact.LOCAL_ERROR);
        see(180, NetworkWatch.PRIVATE, NetworkWatch.Contact.ANSWERED);

        assertThat(log).containsExactly("LOCAL_ERROR", "lost", "LOCAL_ERROR", "LOCAL_ERROR", "back", "ANSWERED");
    }

    @Test
    void aNetworkIsASlash16() {
        assertThat(Stream.of("93.184.0.1", "93.184.255.1", "93.185.0.1")
                        .map(InetAddresses::forString)
                        .map(NetworkWatch::networkOf)
                        .distinct())
                .hasSize(2);
        assertThat(NetworkWatch.networkOf(InetAddresses.forString("10.0.0.1"))).isEqualTo(NetworkWatch.PRIVATE);
    }

    private void knowFiveNetworks() {
        LongStream.rangeClosed(1, 5).forEach(watch::noteNetwork);
    }

    private void see(int second, long network, NetworkWatch.Contact contact) {
        watch.tick(second * 1000L);
        watch.observe(contact.name(), "host" + network, network, contact, second * 1000L);
    }
}

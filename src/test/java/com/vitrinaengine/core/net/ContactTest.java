package com.vitrinaengine.core.net;

import static com.google.common.net.InetAddresses.forString;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ContactTest {
    private static final WebUrl PAGE = WebUrl.parse("https://shop.example:8443/a");

    @Test
    void beforeTheLookupOnlyTheNameIsContacted() {
        assertThat(new Contact(PAGE, null).hosts()).containsExactly(PAGE);
    }

    @Test
    void aDialledAddressIsContactedWithTheSamePortAndPath() {
        assertThat(new Contact(PAGE, forString("192.0.2.7")).hosts())
                .containsExactly(PAGE, WebUrl.parse("https://192.0.2.7:8443/a"));
    }

    @Test
    void anIpv6AddressThatCarriesAnIpv4AddressCountsAsBoth() {
        assertThat(new Contact(WebUrl.parse("[64:ff9b::c000:207]"), null).hosts())
                .map(HostTarget::host)
                .containsExactly("[64:ff9b::c000:207]", "192.0.2.7");
    }

    @Test
    void aDnsCheckConcernsItsServerAndTheNameThatItAsksAbout() {
        Endpoint name = Endpoint.withoutPort("dns:shop.example", "shop.example");
        Endpoint question = new Endpoint("dns://192.0.2.53/shop.example?type=A", "192.0.2.53", 53, false, name);

        assertThat(new Contact(question, null).hosts()).containsExactly(question, name);
    }

    @Test
    void aTargetWithoutAHostContactsNobody() {
        assertThat(new Contact(new NoTarget("heartbeat"), null).hosts()).isEmpty();
    }
}

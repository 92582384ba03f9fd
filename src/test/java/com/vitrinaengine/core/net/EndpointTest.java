package com.vitrinaengine.core.net;

import static com.google.common.net.InetAddresses.forString;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.vitrinaengine.core.InvalidInput;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EndpointTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            TCP://DB.example:5432, 0, tcp://db.example:5432, db.example, 5432
            tcp:db.example:80/, 0, tcp://db.example:80, db.example, 80
            tcp://[2001:DB8::1]:22, 0, tcp://[2001:db8::1]:22, [2001:db8::1], 22
            smtp://mail.example, 25, smtp://mail.example, mail.example, 25
            smtp://mail.example:25, 25, smtp://mail.example, mail.example, 25
            smtp://mail.example:587, 25, smtp://mail.example:587, mail.example, 587
            """)
    void theNormalFormLeavesOutOnlyTheUsualPort(String typed, int usualPort, String url, String host, int port) {
        assertThat(Endpoint.parse(typed, usualPort, true)).isEqualTo(new Endpoint(url, host, port, true, null));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tcp://db.example        | 0  | Give the port too, like tcp://db.example:5432.
            tcp://db.example:1/x    | 0  | no path or range, like tcp://example.com:5432.
            smtp://mail.example?x   | 25 | no path or range, like smtp://example.com:25.
            tcp://db.example\\x:22  | 0  | no path
            tcp://db.example:1-1024 | 0  | from 1 to 65535
            """)
    void refusesAnythingButOneHostAndPort(String typed, int usualPort, String cause) {
        assertThatThrownBy(() -> Endpoint.parse(typed, usualPort, false))
                .isInstanceOf(InvalidInput.class)
                .hasMessageContaining(cause);
    }

    @Test
    void allPortsOfAHostShareOneOrigin() {
        assertThat(tcp("db.example:22").origin())
                .isEqualTo("tcp://db.example")
                .isEqualTo(tcp("db.example:5432").origin());
    }

    @Test
    void anAddressReplacesOnlyTheHost() {
        assertThat(tcp("db.example:22").at(forString("2001:db8::1"))).isEqualTo(tcp("[2001:db8::1]:22"));
    }

    @Test
    void aUrlThatDoesNotBeginWithItsHostCanBeGivenAnAddress() {
        assertThat(Endpoint.withoutPort("dns:shop.example?type=A", "shop.example")
                        .at(forString("192.0.2.7")))
                .isEqualTo(Endpoint.withoutPort("dns://192.0.2.7", "192.0.2.7"));
    }

    @Test
    void isShownAsItsUrl() {
        Endpoint endpoint = tcp("db.example:22");

        assertThat(List.of(endpoint.label(), endpoint.url(), endpoint.toString()))
                .containsOnly("tcp://db.example:22");
    }

    @Test
    void onlyADnsQuestionWithoutAServerAsksTheResolver() {
        Endpoint name = Endpoint.withoutPort("dns:shop.example", "shop.example");

        assertThat(new Endpoint("dns:shop.example?type=A", "shop.example", Endpoint.NO_PORT, false, name)
                        .asksResolver())
                .isTrue();
        assertThat(Stream.of(
                        new Endpoint("dns://ns.example/shop.example?type=A", "ns.example", 53, false, name),
                        Endpoint.withoutPort("ping://shop.example", "shop.example"),
                        WebUrl.parse("shop.example")))
                .noneMatch(Target::asksResolver);
    }

    private static Endpoint tcp(String hostAndPort) {
        return Endpoint.parse("tcp://" + hostAndPort, Endpoint.NO_PORT, false);
    }
}

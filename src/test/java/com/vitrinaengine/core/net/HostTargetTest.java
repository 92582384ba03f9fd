package com.vitrinaengine.core.net;

import static com.google.common.net.InetAddresses.forString;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostTargetTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            shop.example, false
            nas, true
            nas., true
            nas.local, true
            nas.home.arpa, true
            nas.lan.example, false
            10.0.0.1, true
            [fd00::1], true
            93.184.216.34, false
            """)
    void aHostIsPrivateByItsNameOrItsAddress(String host, boolean isPrivate) {
        assertThat(WebUrl.parse(host).isPrivate()).isEqualTo(isPrivate);
    }

    @ParameterizedTest
    @CsvSource({"localhost, true", "localhost., true", "app.localhost, true", "notlocalhost, false"})
    void localhostIncludesTheNamesUnderIt(String host, boolean isLocalhost) {
        assertThat(WebUrl.parse(host).isLocalhost()).isEqualTo(isLocalhost);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            https://shop.example, true
            http://shop.example, false
            http://localhost, true
            http://app.localhost, false
            http://127.0.0.9, true
            http://[::1], true
            http://10.0.0.1, false
            """)
    void secretsGoOnlyByTlsOrToLoopback(String url, boolean fit) {
        assertThat(WebUrl.parse(url).isFitForSecrets()).isEqualTo(fit);
    }

    @ParameterizedTest
    @CsvSource({
        "192.0.2.10, 192.0.2.10",
        "192.0.2.9, 192.0.2.9",
        "[2001:db8::1], 2001:db8::1",
        "host9,",
        "shop.example,"
    })
    void onlyAnAddressIsALiteral(String host, String address) {
        assertThat(WebUrl.parse(host).literal()).isEqualTo(address == null ? null : forString(address));
    }
}

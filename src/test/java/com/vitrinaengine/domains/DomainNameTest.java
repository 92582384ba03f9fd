package com.vitrinaengine.domains;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DomainNameTest {
    @ParameterizedTest
    @CsvSource({
        "domain:Example.com., example.com",
        "domain:https://example.co.uk/, example.co.uk",
        "domain:bücher.com, xn--bcher-kva.com"
    })
    void aTypedNameIsNormalised(String typed, String name) {
        DomainName parsed = DomainName.parse(typed);
        assertThat(parsed.target()).hasToString("domain:" + name);
        assertThat(DomainName.ofUrl("domain:" + name)).isEqualTo(parsed);
    }

    @ParameterizedTest
    @CsvSource({
        "domain:, no port or path",
        "domain:example.com:443, no port or path",
        "domain:co.uk, not a domain that can",
        "domain:www.example.com, Watch domain:example.com"
    })
    void aBadNameGetsItsCause(String typed, String cause) {
        assertThatThrownBy(() -> DomainName.parse(typed)).hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource({
        "www.shop.co.uk, shop.co.uk, co.uk",
        "a.b.shop.unlisted, shop.unlisted, unlisted",
        "shop.unlisted, shop.unlisted, unlisted"
    })
    void aHostIsInTheDomainUnderItsRegistrysSuffix(String host, String name, String suffix) {
        assertThat(DomainName.of(host)).contains(new DomainName(name));
        assertThat(new DomainName(name).suffix()).isEqualTo(suffix);
    }

    @ParameterizedTest
    @ValueSource(strings = {"nas.local", "192.0.2.1", "intranet", "com"})
    void someHostsAreInNoRegisteredDomain(String host) {
        assertThat(DomainName.of(host)).isEmpty();
    }
}

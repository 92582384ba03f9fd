package com.vitrinaengine.domains;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.vitrinaengine.core.net.RegisteredDomains;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DomainNameTest {
    @ParameterizedTest
    @CsvSource({
        "domain:Example.com., example.com",
        "domain:https://example.co.uk/, example.co.uk",
        "domain:bücher.com, xn--bcher-kva.com",
        "domain:shop.uk.com, shop.uk.com",
        "domain:shop.co.ua, shop.co.ua",
        "domain:shop.eu.org, shop.eu.org",
        "domain:ox.ac.uk, ox.ac.uk",
        "domain:uk.com, uk.com"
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
        "domain:shop.wordpress.com, a host on a platform",
        "domain:www.example.com, Watch domain:example.com",
        "domain:www.shop.uk.com, Watch domain:shop.uk.com"
    })
    void aBadNameGetsItsCause(String typed, String cause) {
        assertThatThrownBy(() -> DomainName.parse(typed)).hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource({
        "www.shop.co.uk, shop.co.uk, co.uk",
        "a.b.shop.unlisted, shop.unlisted, unlisted",
        "shop.unlisted, shop.unlisted, unlisted",
        "www.shop.uk.com, shop.uk.com, uk.com",
        "www.shop.fr.eu.org, shop.fr.eu.org, fr.eu.org"
    })
    void aHostIsInTheDomainUnderItsRegistrysSuffix(String host, String name, String suffix) {
        assertThat(RegisteredDomains.ofSiteOwner(host)).contains(name);
        assertThat(new DomainName(name).suffix()).isEqualTo(suffix);
    }

    @ParameterizedTest
    @ValueSource(strings = {"nas.local", "192.0.2.1", "intranet", "com"})
    void someHostsAreInNoRegisteredDomain(String host) {
        assertThat(RegisteredDomains.of(host)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "shop.github.io",
                "github.io",
                "www.shop.herokuapp.com",
                "shop.myshopify.com",
                "shop.blogspot.com",
                "shop.s3.amazonaws.com",
                "db.eu-west-1.rds.amazonaws.com",
                "shop.wpengine.com",
                "shop.wordpress.com",
                "uk.com"
            })
    void aHostOnAPlatformHasNoDomainOfItsOwner(String host) {
        assertThat(RegisteredDomains.ofSiteOwner(host)).isEmpty();
    }
}

package com.vitrinaengine.core.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.vitrinaengine.core.InvalidInput;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptOutScopeTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            shop.example, shop.example, shop.example
            https://WWW.shop.example, www.shop.example, shop.example
            www.example, www.example, www.example
            shop.example/, shop.example/, shop.example/
            http://shop.example:443/My//Page?q, shop.example/My//Page, shop.example/my/page/
            shop.example:8443/a%2Fb, shop.example:8443/a%2Fb, shop.example:8443/a%2fb/
            """)
    void isShownAsTypedAndKeyedByWhatItCovers(String typed, String shown, String key) {
        OptOutScope scope = OptOutScope.parse(typed);

        assertThat(scope).hasToString(shown);
        assertThat(scope.key()).isEqualTo(key);
    }

    @ParameterizedTest
    @CsvSource({
        "https://Shop.example./, shop.example",
        "2001:DB8::1, [2001:db8::1]",
        "192.0.2.7, 192.0.2.7",
        "shop.example:8443, shop.example"
    })
    void aHostMayBeTypedAsAUrlOrAsAnAddress(String typed, String host) {
        assertThat(OptOutScope.parseHost(typed)).isEqualTo(new OptOutScope(host, ""));
    }

    @Test
    void aHostWithAPathIsRefused() {
        assertThatThrownBy(() -> OptOutScope.parseHost("shop.example/a"))
                .isInstanceOf(InvalidInput.class)
                .hasMessageContaining("has a path");
    }

    @Test
    void aWholeHostCoversEveryKindOfCheck() {
        OptOutScope scope = OptOutScope.parseHost("shop.example");

        assertThat(Stream.<HostTarget>of(
                        WebUrl.parse("www.shop.example:81/a"),
                        Endpoint.parse("tcp://shop.example:22", Endpoint.NO_PORT, false),
                        Endpoint.withoutPort("ping://shop.example", "shop.example")))
                .allMatch(scope::covers);
        assertThat(scope.covers(WebUrl.parse("api.shop.example"))).isFalse();
    }

    @Test
    void aHomePageCoversItsPortButNoOtherAndNoPing() {
        OptOutScope scope = OptOutScope.parse("https://shop.example/");

        assertThat(scope.covers(Endpoint.parse("tls://shop.example:443", Endpoint.NO_PORT, true)))
                .isTrue();
        assertThat(scope.covers(Endpoint.parse("tcp://shop.example:22", Endpoint.NO_PORT, false)))
                .isFalse();
        assertThat(scope.covers(Endpoint.withoutPort("ping://shop.example", "shop.example")))
                .isFalse();
    }

    @Test
    void tellsAnAddressFromAName() {
        assertThat(OptOutScope.parseHost("192.0.2.7").isAddress()).isTrue();
        assertThat(OptOutScope.parseHost("shop.example").isAddress()).isFalse();
    }
}

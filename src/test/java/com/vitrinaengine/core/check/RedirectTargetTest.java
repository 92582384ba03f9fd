package com.vitrinaengine.core.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.core.net.WebUrl;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedirectTargetTest {
    private static final WebUrl URL = WebUrl.parse("https://shop.test/a/b");

    @ParameterizedTest
    @CsvSource({
        "c, https://shop.test/a/c",
        "//other.test, https://other.test/",
        "/cut…,",
        "/\uFFFD,",
        "mailto:a@shop.test,"
    })
    void aLocationIsResolvedUnlessItWasCutOrIsNoWebUrl(String location, String target) {
        assertThat(RedirectTarget.ifUsable(URL, location).map(WebUrl::toString)).isEqualTo(Optional.ofNullable(target));
    }

    @ParameterizedTest
    @CsvSource({"' /log in ', /log%20in", "HTTPS://Other.test, https://other.test/"})
    void theExpectedTargetIsAPathOrAUrlInNormalForm(String typed, String normal) {
        assertThat(RedirectTarget.parseExpected(typed)).isEqualTo(normal);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            /login,                   https://shop.test/login?next=1, true
            /login?next=1,            https://shop.test/login?next=1, true
            /login?next=2,            https://shop.test/login?next=1, false
            /login,                   https://other.test/login,       false
            https://other.test/login, https://other.test/login,       true
            """)
    void theQueryIsComparedOnlyIfOneIsExpected(String expected, String target, boolean matches) {
        assertThat(RedirectTarget.matches(URL, expected, WebUrl.parse(target))).isEqualTo(matches);
    }
}

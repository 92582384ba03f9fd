package com.vitrinaengine.core.net;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PercentTest {
    @ParameterizedTest
    @CsvSource({"a%41b, aAb", "%41, A", "%4, %4", "a%, a%", "%4g, %4g", "%g4, %g4"})
    void aStrayPercentSignIsDecodedAsItself(String text, String decoded) {
        assertThat(Percent.decode(text)).asString().isEqualTo(decoded);
    }

    @ParameterizedTest
    @CsvSource({
        "/%61, /a",
        "/%2f, /%2F",
        "/%3f, /%3F",
        "/100%, /100%25",
        "/%25, /%25",
        "/%7f, /%7F",
        "/é b, /%C3%A9%20b"
    })
    void onlySignificantAndUnprintableCharactersStayEscaped(String path, String normal) {
        assertThat(Percent.normalise(path, "/?")).isEqualTo(normal);
    }
}

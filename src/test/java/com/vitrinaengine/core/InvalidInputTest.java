package com.vitrinaengine.core;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InvalidInputTest {
    @ParameterizedTest
    @CsvSource({
        ", 0, It is wrong.",
        "url, 0, url: It is wrong.",
        ", 1, line 1: It is wrong.",
        "url, 7, line 7: url: It is wrong."
    })
    void theLocatedMessageBeginsWithTheLineAndTheField(String field, int line, String located) {
        InvalidInput error = new InvalidInput(field, line, Phrase.verbatim("It is wrong."));
        assertThat(error.located()).hasToString(located);
        assertThat(error).hasMessage("It is wrong.");
        assertThat(error.field()).isEqualTo(field);
        assertThat(error.line()).isEqualTo(line);
    }
}

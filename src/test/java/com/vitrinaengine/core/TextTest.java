package com.vitrinaengine.core;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextTest {
    @ParameterizedTest
    @ValueSource(ints = {0, '\n', 0x1B, 0x7F, 0x85, 0x2028, 0x202E, 0x2066, 0x2069, 0xD800})
    void controlAndDirectionCharactersAreReplaced(int character) {
        assertThat(Text.clean("a" + (char) character + "b", 10)).isEqualTo("a\uFFFDb");
    }

    @ParameterizedTest
    @ValueSource(ints = {' ', 0xE9, 0x2027, 0x202F, 0x2065, 0x206A, 0x1F600})
    void otherCharactersAreKept(int character) {
        assertThat(Text.clean(Character.toString(character), 1)).isEqualTo(Character.toString(character));
    }

    @ParameterizedTest
    @CsvSource({"abc, abc", "abcd, ab…", "😀😀😀, 😀😀😀", "😀😀😀😀, 😀😀…"})
    void aLongTextIsCutBetweenCharactersAndEndsWithAnEllipsis(String text, String cleaned) {
        assertThat(Text.clean(text, 3)).isEqualTo(cleaned);
    }

    @Test
    void aQuoteHasAtMostEightyCharacters() {
        assertThat(Text.quote("x".repeat(81))).isEqualTo('"' + "x".repeat(79) + "…\"");
    }

    @Test
    void aConstantIsStoredInLowerCase() {
        assertThat(Text.code(Thread.State.TIMED_WAITING)).isEqualTo("timed_waiting");
        assertThat(Text.fromCode(Thread.State.class, "timed_waiting")).isEqualTo(Thread.State.TIMED_WAITING);
    }
}

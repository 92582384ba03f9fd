package com.vitrinaengine.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UniqueNamesTest {
    private final UniqueNames names = new UniqueNames();

    @Test
    void aRepeatedNameGetsTheNextFreeNumber() {
        assertThat(Stream.of("Shop", "Shop (2)", "Shop", "Blog", "Shop").map(names::claim))
                .containsExactly("Shop", "Shop (2)", "Shop (3)", "Blog", "Shop (4)");
    }

    @ParameterizedTest
    @CsvSource({"190, 190", "191, 189"})
    void aLongNameIsShortenedToMakeRoomForTheNumber(int length, int kept) {
        names.claim("x".repeat(length));
        assertThat(names.claim("x".repeat(length))).isEqualTo("x".repeat(kept) + " (2)");
    }
}

package com.vitrinaengine.core.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NodeTest {
    private final Node mapping = Node.of(Map.of("Time-Zone", "UTC", "tags", List.of(1, true)));

    @Test
    void numbersAndFlagsBecomeText() {
        assertThat(mapping.get("tags"))
                .isEqualTo(new Node.Sequence(List.of(new Node.Scalar("1", 0), new Node.Scalar("true", 0)), 0));
    }

    @Test
    void aKeyIsFoundHoweverItIsSpelt() {
        assertThat(mapping.get("TIME_ZONE")).isEqualTo(new Node.Scalar("UTC", 0));
    }

    @Test
    void anAbsentKeyIsANullOnTheLineOfItsParent() {
        assertThat(new Node.Mapping(List.of(), 4).get("name")).isEqualTo(new Node.Scalar(null, 4));
        assertThat(new Node.Scalar("a", 5).get("name")).isEqualTo(new Node.Scalar(null, 5));
    }

    @Test
    void keysAreRemovedByTheirNormalForm() {
        assertThat(mapping.without("time_zone"::equals)).isEqualTo(Node.of(Map.of("tags", List.of(1, true))));
    }

    @Test
    void aScalarHasNoKeysToRemove() {
        assertThat(Node.of("a").without(key -> true)).isEqualTo(Node.of("a"));
    }
}

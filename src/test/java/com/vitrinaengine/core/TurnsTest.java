package com.vitrinaengine.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TurnsTest {
    @Test
    void interleavingTakesOneItemOfEachWorkspaceInEachRound() {
        assertThat(Turns.interleave(List.of("b1", "b2", "b3", "a1", "c1", "a2"), item -> item.charAt(0)))
                .containsExactly("b1", "a1", "c1", "b2", "a2", "b3");
    }

    @Test
    void whoeverWasServedLastWaitsBehindTheOthers() {
        Turns<Character> turns = new Turns<>();
        List.of('b', 'a', 'b').forEach(turns::served);

        assertThat(turns.inOrder(List.of("b1", "b2", "a1", "c1"), item -> item.charAt(0)))
                .containsExactly("c1", "a1", "b1", "b2");
    }
}

package com.vitrinaengine.core.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WorkspaceTurnsTest {
    private static final Set<Long> A = Set.of(1L);
    private static final Set<Long> B = Set.of(2L);

    @Test
    void aWorkspaceKeepsItsTurnHoweverManyRequestsAnotherHas() {
        for (int theirs : List.of(1, 2, 200)) {
            List<Set<Long>> requests = new ArrayList<>(Collections.nCopies(theirs, B));
            requests.add(theirs / 2, A);

            assertThat(WorkspaceTurns.shares(requests, true, WorkspaceTurns.Periods.ANY)
                            .get(theirs / 2))
                    .isEqualTo(new SlotShare(2, 0));
        }
    }

    @Test
    void aRequestThatTwoWorkspacesWantUsesTheTurnOfTheOneWithFewer() {
        List<Set<Long>> requests = List.of(A, A, A, Set.of(1L, 2L));

        assertThat(WorkspaceTurns.shares(requests, false, WorkspaceTurns.Periods.ANY))
                .map(SlotShare::period)
                .containsExactly(6L, 6L, 6L, 2L);
    }

    @Test
    void noSlotFallsToTwoRequests() {
        Random random = new Random(1);
        for (int round = 0; round < 90; round++) {
            List<Set<Long>> requests = Stream.generate(
                            () -> random.longs(2, 1, 5).boxed().collect(Collectors.toSet()))
                    .limit(1 + round / 3)
                    .toList();
            List<SlotShare> shares = WorkspaceTurns.shares(
                    requests, true, List.of(WorkspaceTurns.Periods.values()).get(round % 3));

            assertThat(IntStream.range(0, 500)
                            .mapToLong(minute ->
                                    shares.stream().filter(it -> it.has(minute)).count())
                            .max())
                    .hasValue(1);
        }
    }

    @Test
    void aRequestThatNeedsTwoTurnsGetsExactlyTheSlotsThatAreInBoth() {
        List<Set<Long>> requests = List.of(A, B, B, B, A, Set.of(3L));
        for (SlotShare one : WorkspaceTurns.shares(requests, true, WorkspaceTurns.Periods.POWERS_OF_TWO)) {
            for (SlotShare other : WorkspaceTurns.shares(requests, false, WorkspaceTurns.Periods.ODD)) {
                SlotShare both = one.intersection(other);

                assertThat(IntStream.range(-200, 200))
                        .allMatch(minute -> both.has(minute) == (one.has(minute) && other.has(minute)));
            }
        }
    }
}

package com.vitrinaengine.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** A thing here is two characters: a name and a URL. */
class ReconciliationTest {
    private static final List<Function<String, Object>> BY_NAME_THEN_URL =
            List.of(it -> it.charAt(0), it -> it.charAt(1));

    private final List<String> done = new ArrayList<>();

    @Test
    void aSurerKeyWinsOverAnEarlierPlaceInTheConfig() {
        Reconciliation<String, String> plan = wanting("b1", "a2");
        plan.match(List.of("a1"), BY_NAME_THEN_URL, logAs("update"));

        assertThat(apply(plan)).containsExactly("add b1", "update a1 a2");
    }

    @Test
    void aStoredThingIsMatchedOnlyOnce() {
        Reconciliation<String, String> plan = wanting("b1", "c1");
        plan.match(List.of("a1"), BY_NAME_THEN_URL, logAs("update"));

        assertThat(apply(plan)).containsExactly("update a1 b1", "add c1");
    }

    @Test
    void storedThingsThatNothingMatchedAreReturned() {
        assertThat(wanting("a1").match(List.of("a2", "b1", "c3"), BY_NAME_THEN_URL, logAs("update")))
                .containsExactly("b1", "c3");
        assertThat(done).isEmpty();
    }

    @Test
    void aLaterListGetsOnlyWhatIsStillUnmatched() {
        Reconciliation<String, String> plan = wanting("a1", "b2");
        plan.match(List.of("x1"), BY_NAME_THEN_URL, logAs("update"));

        assertThat(plan.match(List.of("a1", "b2"), BY_NAME_THEN_URL, logAs("restore")))
                .containsExactly("a1");
        assertThat(apply(plan)).containsExactly("update x1 a1", "restore b2 b2");
    }

    @Test
    void inAnImportTheOldestStoredThingStandsForAllThatAreAlike() {
        Function<String, List<Object>> keys = it -> List.of(it, it.charAt(1));
        Reconciliation<String, String> plan = wanting("x1", "y1", "b1", "z2");
        plan.matchShared(List.of("a1", "b1"), keys, keys, logAs("skip"));

        assertThat(apply(plan)).containsExactly("skip a1 x1", "skip a1 y1", "skip b1 b1", "add z2");
    }

    @Test
    void aFollowedFileMatchesOnlyItsOwnThings() {
        assertThat(Reconciliation.Mode.FOLLOWING.candidates(List.of("app", "file"), "file"::equals))
                .containsExactly("file");
    }

    @Test
    void anAdoptingConfigMatchesItsOwnThingsFirst() {
        assertThat(new Reconciliation.Mode(true, false).candidates(List.of("app", "file"), "file"::equals))
                .containsExactly("file", "app");
    }

    @Test
    void onlyPruningRemovesAnything() {
        assertThat(new Reconciliation.Mode(true, false).toRemove(List.of("a1"))).isEmpty();
        assertThat(new Reconciliation.Mode(true, true).toRemove(List.of("a1"))).containsExactly("a1");
    }

    private static Reconciliation<String, String> wanting(String... wanted) {
        return new Reconciliation<>(List.of(wanted), stored -> stored);
    }

    private BiConsumer<String, String> logAs(String verb) {
        return (stored, wanted) -> done.add(verb + " " + stored + " " + wanted);
    }

    private List<String> apply(Reconciliation<String, String> plan) {
        plan.apply(wanted -> done.add("add " + wanted));
        return done;
    }
}

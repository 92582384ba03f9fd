package com.vitrinaengine.simulation;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.OnEachDatabase;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Plays each seed's scenario without workspace B and again with it. -Dvitrina.test.seeds=N runs N seeds, and
 * -Dvitrina.test.seed=S begins at that seed; alone, it runs that one and prints its timeline.
 */
@OnEachDatabase
class ProductSimulationTest {
    private static final Long FIRST_SEED = Long.getLong("vitrina.test.seed");
    private static final Integer SEEDS = Integer.getInteger("vitrina.test.seeds");

    /** So many seeds are sure to have had an outage of every kind of check. */
    private static final int MANY_SEEDS = 20;

    private static final Coverage COVERAGE = new Coverage();
    private static final Set<Long> PASSED = new HashSet<>();

    /** All of them. Where this machine allows no ICMP sockets, TCP takes the place of ping. */
    private static List<Kind> kinds;

    @RegisterExtension
    final ServerFixture withB = new ServerFixture();

    @RegisterExtension
    final ServerFixture withoutB = new ServerFixture();

    /** By default the first database has two seeds, and the second a third. */
    static LongStream seeds() {
        if (FIRST_SEED == null && SEEDS == null) {
            return PASSED.isEmpty() ? LongStream.of(Scenario.FULL_SEED, 1) : LongStream.of(2);
        }
        long first = requireNonNullElse(FIRST_SEED, 0L);
        return LongStream.range(first, first + requireNonNullElse(SEEDS, 1));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void workspaceAIsToldTheTruthWhateverHappens(long seed) {
        Scenario scenario = Scenario.of(seed);
        Run alone = new Run(withoutB, kinds(), new Coverage());
        try (alone) {
            explainFailure(seed, alone, () -> alone.play(scenario.withoutWorkspaceB()));
        }
        try (Run shared = new Run(withB, kinds(), COVERAGE)) {
            explainFailure(seed, shared, () -> {
                shared.play(scenario);
                Comparison.check(shared, alone);
                shared.windDown(new Random(seed));
            });
            if (FIRST_SEED != null && SEEDS == null) {
                System.out.println(shared.timeline);
            }
        }
        PASSED.add(seed);
    }

    /** A seed that is run alone need not exercise everything. */
    @AfterAll
    static void everyActionAndPropertyWasExercised() {
        if (PASSED.containsAll(List.of(Scenario.FULL_SEED, 1L)) || PASSED.size() >= MANY_SEEDS) {
            assertThat(COVERAGE.exercised())
                    .containsAll(Stream.of(Action.values(), Misbehaviour.values(), Property.values())
                            .flatMap(Stream::of)
                            .map(Object::toString)
                            .toList())
                    .contains(Comparison.PROPERTY);
        }
        if (PASSED.size() >= MANY_SEEDS) {
            System.out.println(COVERAGE);
            assertThat(COVERAGE.exercised())
                    .containsAll(Lists.transform(
                            kinds, it -> Coverage.of(Property.WHAT_IS_BROKEN_FOR_LONG_ENOUGH_IS_ANNOUNCED, it)));
        }
    }

    private List<Kind> kinds() {
        if (kinds == null) {
            boolean mayPing = withB.run("check", "ping://127.0.0.1").code() == 0;
            kinds = Stream.of(Kind.values())
                    .map(it -> it == Kind.PING && !mayPing ? Kind.TCP : it)
                    .toList();
        }
        return kinds;
    }

    private static void explainFailure(long seed, Run run, Runnable part) {
        try {
            part.run();
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError(
                    "Seed %d fails at %s. %s%nRun it alone with -Dvitrina.test.seed=%d.%n%s"
                            .formatted(seed, Timeline.clock(run.model.now()), e.getMessage(), seed, run.timeline),
                    e);
        }
    }
}

package com.vitrinaengine.simulation;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** What happens at each step of a run. It depends on the seed alone, and workspace A's part does not depend on B's. */
record Scenario(long seed, List<Step> steps) {
    static final int STEP_SECONDS = 15;

    /** Its scenario has every action and every misbehaviour. */
    static final long FULL_SEED = 0;

    private static final int STEPS = 48;
    private static final int LONGEST_FULL_DISK_STEPS = 16;

    /** @param seed for the choices of its actions, such as which site breaks */
    record Step(List<Action> actions, List<Misbehaviour> misbehaviours, long seed) {}

    static Scenario of(long seed) {
        // Random's first numbers are much the same for neighbouring seeds.
        Random random = new Random(new SplittableRandom(seed).nextLong());
        List<Step> steps = Stream.generate(() -> new Step(new ArrayList<>(), new ArrayList<>(), random.nextLong()))
                .limit(STEPS)
                .toList();
        List<Step> writable = new ArrayList<>(steps);
        if (random.nextInt(3) > 0 || seed == FULL_SEED) {
            int from = 1 + random.nextInt(STEPS - LONGEST_FULL_DISK_STEPS - 1);
            int to = from
                    + LONGEST_FULL_DISK_STEPS
                    - (seed == FULL_SEED ? 0 : random.nextInt(LONGEST_FULL_DISK_STEPS - 3));
            steps.get(from).actions().add(Action.DISK_FILLS);
            steps.get(to).actions().add(Action.DISK_IS_FREED);
            writable.subList(from, to).clear();
        }
        for (Action action : Action.values()) {
            for (int i = action.timesInAScenario(random, seed == FULL_SEED); i > 0; i--) {
                pick(action.needsTheDatabase() ? writable : steps, random)
                        .actions()
                        .add(action);
            }
        }
        for (Misbehaviour misbehaviour : Misbehaviour.values()) {
            // In every other seed B takes no turns, so that all of A's channels can be compared.
            boolean allowed = seed % 2 == 0 || !misbehaviour.earnsTurns();
            if (allowed && (random.nextBoolean() || seed == FULL_SEED)) {
                // Early, so that it has time to do harm.
                pick(writable.subList(0, writable.size() / 2), random)
                        .misbehaviours()
                        .add(misbehaviour);
            }
        }
        return new Scenario(seed, steps);
    }

    Scenario withoutWorkspaceB() {
        return new Scenario(
                seed,
                steps.stream()
                        .map(it -> new Step(it.actions(), List.of(), it.seed()))
                        .toList());
    }

    static <T> T pick(List<T> all, Random random) {
        return all.get(random.nextInt(all.size()));
    }
}

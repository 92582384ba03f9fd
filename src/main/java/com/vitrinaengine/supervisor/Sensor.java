package com.vitrinaengine.supervisor;

import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.runtime.Loop;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Watches one sign of trouble. It must not use the database, nor wait for anything that does. */
public interface Sensor {
    /** @param elapsed the time since this sensor was last read */
    Optional<Trouble> read(Duration elapsed);

    /** Trouble that lasts for as long as the supplier gives a symptom. */
    static Sensor lasting(Trouble.Kind kind, Supplier<Optional<Phrase>> symptom) {
        return lasting(kind, symptom, () -> Phrase.NONE);
    }

    /**
     * For a loop that checks or alerts depend on: it is in trouble whenever it completes no step, whether it throws or
     * hangs.
     */
    static Sensor stalled(Loop loop) {
        return stalled(loop, loop.stopped());
    }

    static Sensor stalled(Loop loop, Phrase symptom) {
        AtomicLong seen = new AtomicLong(-1);
        Supplier<Optional<Phrase>> noProgress = () -> {
            long steps = loop.successfulSteps();
            return seen.getAndSet(steps) == steps ? Optional.of(symptom) : Optional.empty();
        };
        return lasting(Trouble.Kind.STALL, noProgress, () -> loop.failure().orElse(Phrase.NONE));
    }

    /** For a loop whose steps may be slow or rare: it is in trouble only while its steps throw. */
    static Sensor failing(Loop loop) {
        return lasting(
                Trouble.Kind.UPKEEP,
                () -> loop.failure().map(cause -> loop.stopped()),
                () -> loop.failure().orElse(Phrase.NONE));
    }

    /** Measures how long a symptom has lasted, from the first reading that showed it. */
    private static Sensor lasting(Trouble.Kind kind, Supplier<Optional<Phrase>> symptom, Supplier<Phrase> cause) {
        return new Sensor() {
            private @Nullable Duration lasted;

            @Override
            public Optional<Trouble> read(Duration elapsed) {
                Optional<Phrase> seen = symptom.get();
                Duration soFar = lasted == null ? Duration.ZERO : lasted.plus(elapsed);
                lasted = seen.isPresent() ? soFar : null;
                return seen.map(it -> new Trouble(kind, it, cause.get(), soFar));
            }
        };
    }
}

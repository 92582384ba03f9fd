package com.vitrinaengine.heartbeats;

import com.vitrinaengine.core.Phrase;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Says in words why a heartbeat is pending, unknown or down. */
record HeartbeatMessages(HeartbeatState state, Expectation expected) {
    Phrase pending() {
        Optional<Instant> start = state.runningSince();
        if (start.isPresent()) {
            return Phrase.of(
                    "The job started at {0}. It is down unless it ends by {1}.",
                    expected.format(start.get()), deadline());
        }
        return state.lastSignal().isEmpty()
                ? Phrase.of("No signal has arrived yet. It is down unless one comes by {0}.", deadline())
                : Phrase.of(
                        "No signal has arrived since it was resumed. It is down unless one comes by {0}.", deadline());
    }

    /** For a state that has just reached a deadline which is in doubt. */
    Phrase doubt(Duration timeOff) {
        return overdue()
                .then(
                        timeOff.isZero()
                                ? Phrase.of(
                                        "Vitrina's clock jumped meanwhile, so it cannot tell whether the job is late.")
                                : Phrase.of(
                                        "Vitrina was off while the signal was expected, so it may have been lost."));
    }

    Phrase nextDeadline() {
        return Phrase.of("The job is down unless a signal comes by {0}.", deadline());
    }

    /** For a state that has just reached its deadline. */
    Phrase miss() {
        if (state.runningSince().isPresent()) {
            return overdue()
                    .then(Phrase.of("It may hang, or have been killed."))
                    .then(timeOff());
        }
        Phrase hint = ScheduleHint.after(state.nextSignal(), expected);
        Phrase advice = state.lastSignal().isEmpty()
                ? Phrase.of("Check that the job calls its ping URL.")
                : Phrase.of("Check that the job ran, and that it can reach Vitrina.");
        return overdue().then(hint.equals(Phrase.NONE) ? advice : hint).then(timeOff());
    }

    private Phrase overdue() {
        Optional<OpenRun> run = state.openRuns().awaited().findFirst();
        if (run.isPresent()) {
            return Phrase.of(
                    "The job started at {0} and had not ended by {1}.",
                    expected.format(run.get().expectedFrom()), deadline());
        }
        return state.lastSignal()
                .map(last -> Phrase.of(
                        "No signal arrived by {0}; the last one came at {1}.", deadline(), expected.format(last)))
                .orElseGet(() -> Phrase.of("No signal has ever arrived, and one was due by {0}.", deadline()));
    }

    /** Time off before the last signal explains nothing. */
    private Phrase timeOff() {
        return Optional.ofNullable(state.nextSignal().lastOff())
                .filter(off -> state.lastSignal().map(off::isAfter).orElse(true))
                .map(off -> Phrase.of(
                        "Vitrina was off for part of the wait, until {0}, and could take no signal then.",
                        expected.format(off)))
                .orElse(Phrase.NONE);
    }

    private String deadline() {
        return expected.format(state.deadline(expected));
    }
}

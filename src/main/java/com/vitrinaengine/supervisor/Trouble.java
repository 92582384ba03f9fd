package com.vitrinaengine.supervisor;

import com.vitrinaengine.core.Phrase;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Something that is wrong with Vitrina itself.
 *
 * @param symptom what is not working
 * @param cause why, and what to do; empty if the symptom says it all
 */
public record Trouble(Kind kind, Phrase symptom, Phrase cause, Duration lasted) {
    private static final int MAX_SYMPTOMS_OF_A_KIND = 2;

    /** The worst first. Trouble of another kind is announced even while an alert is open. */
    public enum Kind {
        /** Results are not being stored, or checks or deliveries stand still. */
        STALL,
        OVERLOAD,
        DISK,
        /** Other background work keeps failing, such as backups. */
        UPKEEP
    }

    /** One failing database stalls many loops, so each cause is said once, before the first few symptoms. */
    static Phrase describe(List<Trouble> troubles) {
        return Phrase.join(
                " ",
                Arrays.stream(Kind.values())
                        .map(kind ->
                                troubles.stream().filter(it -> it.kind == kind).toList())
                        .flatMap(alike -> Stream.concat(
                                alike.stream().map(Trouble::cause),
                                alike.stream().map(Trouble::symptom).limit(MAX_SYMPTOMS_OF_A_KIND)))
                        .distinct()
                        .toList());
    }
}

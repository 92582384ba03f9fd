package com.vitrinaengine.supervisor;

import com.google.common.collect.Lists;
import com.vitrinaengine.core.Phrase;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * Something that is wrong with Vitrina itself.
 *
 * @param symptom what is not working
 * @param cause why it is not working, and what to do; empty if the symptom says enough
 */
public record Trouble(Kind kind, Phrase symptom, Phrase cause, Duration lasted) {
    private static final int MAX_SYMPTOMS = 2;

    /** In order of severity, worst first. A worse kind is announced even while an alert is open. */
    public enum Kind {
        /** Results are not being stored, or checks or deliveries stand still. */
        STALL,
        OVERLOAD,
        DISK,
        /** Other background work keeps failing, such as backups. */
        UPKEEP
    }

    static Kind worst(List<Trouble> troubles) {
        return Collections.min(Lists.transform(troubles, Trouble::kind));
    }

    /**
     * Describes only the worst kind of trouble, because one failing database upsets every loop: each cause once, then a
     * few symptoms.
     */
    static Phrase describe(List<Trouble> troubles) {
        Kind worst = worst(troubles);
        List<Trouble> alike = troubles.stream().filter(it -> it.kind == worst).toList();
        return Phrase.join(
                " ",
                Stream.concat(
                                alike.stream().map(Trouble::cause).distinct(),
                                alike.stream().map(Trouble::symptom).distinct().limit(MAX_SYMPTOMS))
                        .toList());
    }
}

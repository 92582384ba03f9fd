package com.vitrinaengine.core.state;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MutingTest {
    /** The child's trouble began at minute 10 and was confirmed at 11. The parent's last letter is its check at minute 9 or later. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            .........udd,   11, PARENT_DOWN
            .........uuu,   11, NONE
            .........ub,    11, NONE
            .........b,     11, NONE
            .........r,     11, NONE
            .........u,     11, PARENT_IN_DOUBT
            .........u,     12, NONE
            '',             11, PARENT_IN_DOUBT
            .........uud,   11, PARENT_IN_DOUBT
            .........uud,   12, PARENT_IN_DOUBT
            .........uud,   13, NONE
            .........dddu,  11, PARENT_IN_DOUBT
            """)
    void aChildWaitsBrieflyForAParentThatIsFailingOrNotCheckedSince(
            String parentChecks, int childCheck, Muting expected) {
        Checks parent = new Checks();
        parent.confirmAfter = 2;
        parent.play(parentChecks);
        assertThat(by(parent, childCheck)).isEqualTo(expected);
    }

    @Test
    void aParentWhoseOwnOutageIsMutedIsInDoubt() {
        Checks parent = new Checks();
        parent.muting = Muting.MAINTENANCE;
        parent.play("..........dd");
        assertThat(by(parent, 11)).isEqualTo(Muting.PARENT_IN_DOUBT);
    }

    @Test
    void aPausedParentHoldsNothingBack() {
        Checks parent = new Checks();
        parent.state = MonitorState.fresh(true, Checks.at(0));
        assertThat(by(parent, 11)).isEqualTo(Muting.NONE);
    }

    private static Muting by(Checks parent, int childCheck) {
        return Muting.by(
                parent.state,
                Checks.at(10),
                Checks.at(11),
                new Period(Checks.at(childCheck), Checks.at(childCheck + 1)));
    }
}

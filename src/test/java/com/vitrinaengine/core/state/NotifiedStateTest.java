package com.vitrinaengine.core.state;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is announced, and when. {@link Checks#play} explains the letters. */
class NotifiedStateTest {
    private final Checks checks = new Checks();

    @ParameterizedTest
    @CsvSource(textBlock = """
            1, uudduu,  down@2 up@4
            2, uddu,    down@2 up@3
            2, ubbu,    blocked@1 up@3
            2, urru,    redirected@1 up@3
            2, bdd,     blocked@0 down@2
            2, d?d,     down@2
            1, ussu,    slow@1 fast@3
            2, usu,     ''
            2, usssu,   slow@2 fast@4
            2, us?s,    slow@3
            2, usds,    ''
            2, ussdsu,  slow@2 fast@5
            1, sdu,     slow@0 down@1 up@2 fast@2
            """)
    void eachChangeIsAnnouncedOnceItIsConfirmed(int confirmAfter, String played, String announced) {
        checks.confirmAfter = confirmAfter;
        assertThat(checks.play(played)).isEqualTo(announced);
    }

    @Test
    void fromTheThirdOutageInAnHourPeopleHearOnlyThatItIsUnstable() {
        assertThat(checks.play("dudududu"))
                .isEqualTo(
                        "down@0 up@1 down@2 up@3 down/machines@4 unstable/people@4 up/machines@5 down/machines@6 up/machines@7");
    }

    @Test
    void outagesSpreadOverAnHourAreNotFlapping() {
        checks.play("dudu" + "u".repeat(56));
        assertThat(checks.play("d")).isEqualTo("down@60");
    }

    @ParameterizedTest
    @CsvSource({"u, up/machines@5 stable/people@20", "d, down/people@19"})
    void flappingEndsAfterAQuarterOfAnHourInOneState(String check, String announced) {
        checks.play("dudud");
        assertThat(checks.play(check.repeat(30))).isEqualTo(announced);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            PARENT_DOWN,     u, d, down@1,       ''
            PARENT_IN_DOUBT, u, d, '',           down@2
            MAINTENANCE,     u, d, '',           down@2
            PARENT_IN_DOUBT, d, u, up@1,         ''
            MAINTENANCE,     d, u, '',           up@2
            PARENT_IN_DOUBT, u, b, blocked@1,    ''
            PARENT_DOWN,     u, s, '',           slow@2
            PARENT_DOWN,     s, u, fast@1,       ''
            MAINTENANCE,     s, u, '',           fast@2
            """)
    void aMutedAlertIsSentAfterwardsIfItIsStillTrue(
            Muting muting, String before, String after, String whileMuted, String afterwards) {
        checks.play(before);
        checks.muting = muting;
        assertThat(checks.play(after)).isEqualTo(whileMuted);
        checks.muting = Muting.NONE;
        assertThat(checks.play(after)).isEqualTo(afterwards);
    }

    @Test
    void anOutageThatEndsWithinMaintenanceIsNeverAnnounced() {
        checks.muting = Muting.MAINTENANCE;
        checks.play("uddu");
        checks.muting = Muting.NONE;
        assertThat(checks.play("uu")).isEmpty();
    }

    @Test
    void mutingIsAskedForOnlyByAResultWithSomethingToAnnounceAndOnlyOnce() {
        checks.play("uuu?u");
        assertThat(checks.timesAskedForMuting).isZero();
        checks.play("ddd");
        assertThat(checks.timesAskedForMuting).isOne();
        assertThat(checks.play("s")).isEqualTo("up@8 slow@8");
        assertThat(checks.timesAskedForMuting).isEqualTo(2);
    }

    @Test
    void anUncheckedMonitorIsAnnouncedOnceUntilAResultSaysSomethingOfTheSite() {
        checks.play("u.");
        assertThat(checks.apply(checks.state.announceUnchecked(Checks.at(2)))).isEqualTo("unchecked");
        assertThat(checks.apply(checks.state.announceUnchecked(Checks.at(2)))).isEmpty();
        assertThat(checks.spans).containsExactly(new Span(Span.Kind.UP, Checks.at(0), Checks.at(1)));
        assertThat(checks.play("?uu")).isEqualTo("checked@3");
    }

    @ParameterizedTest
    @CsvSource({"u, ''", "d, closed:outage", "sd, closed:outage closed:speed", "dududu, closed:outage/people"})
    void aPauseClosesEveryOpenAlert(String played, String closed) {
        checks.play(played);
        assertThat(checks.apply(checks.state.restart(true, Checks.at(checks.minute))))
                .isEqualTo(closed);
        assertThat(checks.play("d")).as("a paused monitor ignores results").isEmpty();
    }

    @Test
    void anOutageStaysAnnouncedWhenTheMonitorMovesSoThatItCanEnd() {
        checks.play("d");
        MonitorState.Decision moved = checks.state.move(false, true, Checks.at(1));
        assertThat(moved.closesIncident()).isTrue();
        assertThat(checks.apply(moved)).isEmpty();
        assertThat(checks.play("u")).isEqualTo("up@1");
    }
}

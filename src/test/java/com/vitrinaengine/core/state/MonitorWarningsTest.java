package com.vitrinaengine.core.state;

import static com.vitrinaengine.core.check.Warning.Code.RENEWAL_UNCONFIRMED;
import static com.vitrinaengine.core.check.Warning.Code.RULE_FAILED;
import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.check.Facts;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Result;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.core.check.Warning;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class MonitorWarningsTest {
    private static final Warning FIRST_RULE = new Warning(RULE_FAILED, "a", Phrase.verbatim("A fails."));
    private static final Warning SECOND_RULE = new Warning(RULE_FAILED, "b", Phrase.verbatim("B fails."));
    private static final Warning RENEWAL = new Warning(RENEWAL_UNCONFIRMED, Phrase.verbatim("Unpaid?"));

    private MonitorState state = MonitorState.fresh(false, Instant.EPOCH);
    private Muting muting = Muting.NONE;
    private int confirmAfter = 2;
    private int locations = 1;
    private Duration interval = Duration.ofMinutes(1);
    private int check;

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            value = {
                "it is announced once when confirmed, and ends after two checks without it | 2 | uaaaauuu | warning@2 warning_cleared@6",
                "one check does not confirm it | 2 | uauu | ''",
                "confirm_after counts | 4 | aaauaaaa | warning@7",
                "a check that could not judge it does not confirm it | 2 | a?u | ''",
                "nor does such a check break its run | 2 | a?da | warning@3",
                "nor does such a check end it | 2 | aa??d?d?u | warning@1",
                "every other check raises it once | 1 | auauauauauauau | warning@0",
                "every other check confirms it in the end | 2 | auauauauauauau | warning@4",
                "one that keeps coming back stays open | 2 | aauuaauuaauuaauuaauuaauu | warning@1 warning_cleared@3 warning@5 warning_cleared@7 warning@8",
                "and then ends after ten checks without it | 2 | auauauuuuuuuuuuu | warning@4 warning_cleared@14",
                "one that has become steady ends quickly again | 2 | auauaaaaaaaaaauu | warning@4 warning_cleared@15",
                "rare single checks never add up | 2 | auuuuuuuuuuauuuuuuuuuua | ''",
                "checks a long gap apart are not in a row | 2 | a....................aa | warning@22",
                "a long gap does not end it | 2 | aa....................aa | warning@1",
                "a second rule joins the alert of the first | 2 | aa22bbbuu | warning@1 warning_cleared@8",
                "one rule hands its alert over to another | 3 | aaabbbb | warning@2"
            })
    void timelines(String behaviour, int checksToConfirm, String checks, String expected) {
        confirmAfter = checksToConfirm;

        assertThat(play(checks)).isEqualTo(expected);
    }

    @Test
    void theMonitorStaysUpAndLosesNoTime() {
        play("aaaa");

        assertThat(state.health().state()).isEqualTo(State.UP);
        assertThat(state.timeline().openSpan(at()))
                .hasValueSatisfying(it -> assertThat(it.kind()).isEqualTo(Span.Kind.UP));
    }

    @Test
    void itBeganWithTheFirstCheckOfTheRunThatConfirmedIt() {
        play("auuaaa");

        assertThat(state.warnings().open()).extracting(OpenWarning::since).containsExactly(Checks.at(3));
        assertThat(state.warnings().open()).extracting(OpenWarning::confirmedAt).containsExactly(Checks.at(4));
    }

    @Test
    void eachCodeIsAThreadOfItsOwn() {
        confirmAfter = 1;

        assertThat(topics(decide(result(null, List.of(FIRST_RULE, RENEWAL)))))
                .containsExactly("rule_failed", "renewal_unconfirmed");
        decide(result(null, List.of(RENEWAL)));
        assertThat(topics(decide(result(null, List.of(RENEWAL))))).containsExactly("rule_failed");
    }

    @Test
    void twoLocationsMustSeeItAndEachMustMissIt() {
        confirmAfter = 1;
        locations = 3;

        assertThat(play("aaauuu")).isEqualTo("warning@1 warning_cleared@5");
    }

    @Test
    void oneLocationOfFiveIsEnoughInTheEnd() {
        locations = 5;

        assertThat(play("auuuu".repeat(6))).isEqualTo("warning@10");
    }

    @Test
    void withALongIntervalOneCheckEndsItUnlessItHasComeBack() {
        confirmAfter = 1;
        interval = Duration.ofHours(1);

        assertThat(play("auauauau")).isEqualTo("warning@0 warning_cleared@1 warning@2");
    }

    @ParameterizedTest
    @EnumSource(names = "NONE", mode = EnumSource.Mode.EXCLUDE)
    void aMutedWarningIsOpenAndIsAnnouncedAfterwards(Muting reason) {
        muting = reason;
        assertThat(play("aaa")).isEmpty();
        assertThat(state.warnings().open()).hasSize(1);

        muting = Muting.NONE;
        assertThat(play("uaa")).isEqualTo("warning@4");
    }

    @Test
    void aWarningThatBeginsAndEndsInMaintenanceIsNeverAnnounced() {
        muting = Muting.MAINTENANCE;
        play("aaauu");
        muting = Muting.NONE;

        assertThat(play("uu")).isEmpty();
    }

    @Test
    void anEndThatMaintenanceHeldBackStillKnowsItsMessage() {
        play("aa");
        muting = Muting.MAINTENANCE;
        assertThat(play("u".repeat(20))).isEmpty();
        assertThat(state.warnings().latest(RULE_FAILED).map(OpenWarning::message))
                .hasValue(FIRST_RULE.message());

        muting = Muting.NONE;
        assertThat(play("uu")).isEqualTo("warning_cleared@22");
        assertThat(state.warnings()).isEqualTo(MonitorWarnings.NONE);
    }

    @Test
    void aParentsOutageDoesNotHoldBackTheEnd() {
        play("aa");
        muting = Muting.PARENT_DOWN;

        assertThat(play("uu")).isEqualTo("warning_cleared@3");
    }

    @Test
    void anAcceptedWarningIsQuietWhileItLastsAndIsRaisedAnewAfterItHasEnded() {
        play("aa");

        assertThat(types(state.acceptWarnings(Set.of(RULE_FAILED)))).containsExactly("warning_cleared");
        assertThat(play("aauaaaaaaaaaaaa")).isEmpty();
        assertThat(state.warnings().open()).isEmpty();
        assertThat(state.warnings().accepted()).map(OpenWarning::message).containsExactly(FIRST_RULE.message());
        assertThat(play("uuaa")).isEqualTo("warning@20");
    }

    @Test
    void acceptingOneFailedRuleHidesNoOther() {
        play("aa");
        types(state.acceptWarnings(Set.of(RULE_FAILED)));

        assertThat(play("22")).isEqualTo("warning@3");
        assertThat(state.warnings().open()).extracting(OpenWarning::message).containsExactly(SECOND_RULE.message());
    }

    @Test
    void anUnconfirmedWarningCannotBeAccepted() {
        play("a");
        types(state.acceptWarnings(Set.of(RULE_FAILED)));

        assertThat(play("a")).isEqualTo("warning@1");
    }

    @Test
    void theVersionFollowsTheCausesButNotTheWording() {
        play("aa");
        String shown = state.warnings().open().get(0).version();

        decide(result(null, List.of(new Warning(RULE_FAILED, "a", Phrase.verbatim("A fails by 7.")))));
        assertThat(state.warnings().open().get(0).version()).isEqualTo(shown);
        play("22");
        assertThat(state.warnings().open().get(0).version()).isNotEqualTo(shown);
    }

    @Test
    void aPauseClosesItAndItIsAnnouncedAnewAfterwards() {
        play("aa");

        assertThat(types(state.restart(true, at()))).containsExactly("closed");
        assertThat(state.warnings().open()).isEmpty();
        assertThat(types(state.restart(false, at()))).isEmpty();
        assertThat(play("aa")).isEqualTo("warning@3");
    }

    @Test
    void anAcceptanceOutlastsAPause() {
        play("aa");
        types(state.acceptWarnings(Set.of(RULE_FAILED)));
        types(state.restart(true, at()));
        types(state.restart(false, at()));

        assertThat(play("aaa")).isEmpty();
    }

    @Test
    void aMoveClosesItAndForgetsAnAcceptance() {
        play("aa");
        types(state.acceptWarnings(Set.of(RULE_FAILED)));
        play("22");

        assertThat(types(state.move(false, false, at()))).containsExactly("closed");
        assertThat(play("aa")).isEqualTo("warning@5");
    }

    @Test
    void ignoringItsCodeEndsItAtOnce() {
        play("aa");

        assertThat(types(state.ignoreWarnings(Set.of(RENEWAL_UNCONFIRMED)))).isEmpty();
        assertThat(types(state.ignoreWarnings(Set.of(RULE_FAILED)))).containsExactly("warning_cleared");
        assertThat(state.warnings()).isEqualTo(MonitorWarnings.NONE);
    }

    @Test
    void aSteadyWarningChangesNothingThatIsStored() {
        play("a".repeat(TrackedWarning.STEADY_CHECKS));
        MonitorWarnings before = state.warnings();

        play("a");

        assertThat(state.warnings()).isEqualTo(before);
    }

    @Test
    void startsAndEndsAlternateWhateverHappensAndNothingIsLeft() {
        Random random = new Random(31);
        for (int run = 0; run < 200; run++) {
            List<String> told = new ArrayList<>();
            confirmAfter = 1 + random.nextInt(3);
            for (int step = 0; step < 60; step++) {
                muting = random.nextInt(5) == 0 ? Muting.MAINTENANCE : Muting.NONE;
                told.addAll(types(
                        switch (random.nextInt(25)) {
                            case 0 -> state.acceptWarnings(Set.of(RULE_FAILED));
                            case 1 -> state.restart(state.health().state() != State.PAUSED, at());
                            case 2 -> state.move(false, false, at());
                            default -> decide(result("aaab2uuu?d".charAt(random.nextInt(10))));
                        }));
            }
            muting = Muting.NONE;
            told.addAll(types(state.restart(false, at())));
            for (int i = 0; i <= TrackedWarning.STEADY_CHECKS; i++) {
                told.addAll(types(decide(result('u'))));
            }

            assertThat(String.join(" ", told) + " ").matches(" |(warning (warning_cleared|closed) )+");
            assertThat(state.warnings()).isEqualTo(MonitorWarnings.NONE);
        }
    }

    /**
     * A letter a check: up, down, ? for unknown, a or b for that rule's warning, and 2 for both. A dot is a check left out.
     * Returns what was announced of warnings, as type@check.
     */
    private String play(String checks) {
        List<String> announced = new ArrayList<>();
        for (int i = 0; i < checks.length(); i++) {
            int number = check;
            if (checks.charAt(i) == '.') {
                check++;
            } else {
                types(decide(result(checks.charAt(i)))).forEach(type -> announced.add(type + "@" + number));
            }
        }
        return String.join(" ", announced);
    }

    private Result result(char letter) {
        return switch (letter) {
            case 'a' -> result(null, List.of(FIRST_RULE));
            case 'b' -> result(null, List.of(SECOND_RULE));
            case '2' -> result(null, List.of(FIRST_RULE, SECOND_RULE));
            case 'd' -> result(Reason.TIMEOUT, List.of());
            case '?' -> result(Reason.PROBE_FAULT, List.of());
            default -> result(null, List.of());
        };
    }

    private Result result(@Nullable Reason reason, List<Warning> warnings) {
        Facts facts = Facts.NONE.withWarnings(warnings);
        return new Result(
                at(),
                null,
                Timings.NOTHING_SENT,
                new Result.Finding("", "local", reason, Phrase.NONE, null, null, null, facts));
    }

    private Instant at() {
        return Instant.EPOCH.plus(interval.multipliedBy(check));
    }

    private MonitorState.Decision decide(Result result) {
        DecisionSettings settings = new DecisionSettings(interval, confirmAfter, locations, null);
        MonitorState.Decision decision = state.decide(result, ++check, settings, since -> muting);
        state = decision.after();
        return decision;
    }

    /** Applies the decision, and returns the types of its announcements about warnings. */
    private List<String> types(MonitorState.Decision decision) {
        state = decision.after();
        return decision.announcements().stream()
                .filter(it -> it.topic() != null && it.topic().warning() != null)
                .map(it -> it.type().code().replace("monitor.", ""))
                .toList();
    }

    private static List<String> topics(MonitorState.Decision decision) {
        return decision.announcements().stream()
                .map(it -> Text.code(it.topic()))
                .toList();
    }
}

package com.vitrinaengine.core.state;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Outcome;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Result;
import com.vitrinaengine.core.check.Timings;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@link Checks#play} explains the letters. */
class ObservedStateTest {
    private final Checks checks = new Checks();

    @ParameterizedTest
    @CsvSource({"u, d, true, false", "d, d, false, false", "d, u, false, true", "u, b, false, false"})
    void anIncidentOpensAndClosesWithTheStateDown(String first, String second, boolean opens, boolean closes) {
        checks.play(first);
        MonitorState before = checks.state;
        checks.play(second);
        MonitorState.Decision decision = new MonitorState.Decision(before, checks.state, List.of(), List.of());
        assertThat(decision.opensIncident()).isEqualTo(opens);
        assertThat(decision.closesIncident()).isEqualTo(closes);
    }

    @ParameterizedTest
    @CsvSource({"uuss, 2", "uuddd, 2", "duu, 1", "ussdd, 3"})
    void troubleIsDatedFromItsFirstCheck(String played, int minute) {
        checks.confirmAfter = 2;
        checks.play(played);
        assertThat(checks.state.observed().troubleSince()).isEqualTo(Checks.at(minute));
    }

    @Test
    void aBlockedMonitorThatFailsIsPendingUntilTheFailureIsConfirmed() {
        checks.confirmAfter = 2;
        checks.play("bd");
        assertThat(checks.state.health().state()).isEqualTo(State.PENDING);
    }

    @ParameterizedTest
    @CsvSource({"-1, false", "0, true", "2, true", "3, false"})
    void aCheckIsLateUnlessItBeganAfterTheLatestOrHasNoNumber(long sequence, boolean late) {
        checks.play("uu");
        assertThat(checks.state.isLate(sequence)).isEqualTo(late);
    }

    @Test
    void aRedirectIsAnOutageOnlyAtAUrlThatHasServedAPage() {
        Result redirect = answer(301, Reason.REDIRECTED);
        checks.see(answer(500, Reason.UNEXPECTED_STATUS));
        assertThat(checks.state.interpret(redirect).outcome()).isEqualTo(Outcome.REDIRECTED);

        checks.see(answer(200, Reason.TEXT_MISSING));
        checks.see(answer(500, Reason.UNEXPECTED_STATUS));
        checks.apply(checks.state.restart(false, Checks.at(1)));
        assertThat(checks.state.interpret(redirect).finding().reason()).isEqualTo(Reason.UNEXPECTED_REDIRECT);

        checks.apply(checks.state.move(false, false, Checks.at(1)));
        assertThat(checks.state.interpret(redirect)).isEqualTo(redirect);
    }

    private static Result answer(int status, Reason reason) {
        return new Result(
                Checks.at(0),
                null,
                Timings.NOTHING_SENT,
                new Result.Finding("", "local", reason, Phrase.NONE, status, "/new", null));
    }
}

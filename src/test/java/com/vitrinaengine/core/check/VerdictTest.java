package com.vitrinaengine.core.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.InetAddresses;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.net.AddressPolicy;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerdictTest {
    private static final InetAddress PUBLIC = InetAddresses.forString("8.8.8.8");
    private static final InetAddress PRIVATE = InetAddresses.forString("10.0.0.1");
    private static final Timings TIMINGS = new Timings(1, 2, 3, 4, 15);
    private static final SiteCertificate CERTIFICATE =
            new SiteCertificate("site", "issuer", Instant.EPOCH, Instant.EPOCH, "ab", null, List.of());
    private static final Fault UNTRUSTED = new Fault(Reason.CERTIFICATE_UNTRUSTED, Phrase.NONE);
    private static final Evaluation UP = new Evaluation(null, Phrase.verbatim("Fine."), 200, null, null);
    private static final Evaluation MISSING = new Evaluation(Reason.TEXT_MISSING, Phrase.NONE, 200, null, null);

    @Test
    void eachMonitorOfASharedCheckGetsItsOwnEvaluation() {
        Observation shared = answer(PUBLIC, HostAddresses.UNKNOWN, null, UP, MISSING);
        assertThat(verdict(true, AddressPolicy.PUBLIC).judge(shared, 0))
                .isEqualTo(new Result(
                        Instant.EPOCH,
                        PUBLIC,
                        TIMINGS,
                        new Result.Finding("url", "paris", null, UP.message(), 200, null, CERTIFICATE)));
        assertThat(verdict(true, AddressPolicy.PUBLIC).judge(shared, 1).outcome())
                .isEqualTo(Outcome.DOWN);
    }

    @ParameterizedTest
    @CsvSource({"true, CERTIFICATE_UNTRUSTED", "false,"})
    void aBadCertificateFailsOnlyAMonitorThatVerifies(boolean verifyTls, Reason reason) {
        assertThat(verdict(verifyTls, AddressPolicy.PUBLIC)
                        .judge(answer(PUBLIC, HostAddresses.UNKNOWN, UNTRUSTED, UP), 0)
                        .finding()
                        .reason())
                .isEqualTo(reason);
    }

    @ParameterizedTest
    @CsvSource({"-1, false", "3, true"})
    void aMonitorThatHadItsAnswerBeforeTlsLearnsNothingOfTheCertificate(int tls, boolean seesIt) {
        Timings own = new Timings(1, 2, tls, -1, 6);
        Result result = verdict(true, AddressPolicy.PUBLIC)
                .judge(
                        answer(
                                PUBLIC,
                                HostAddresses.UNKNOWN,
                                UNTRUSTED,
                                new Evaluation(null, Phrase.NONE, null, null, own)),
                        0);
        assertThat(result.outcome()).isEqualTo(seesIt ? Outcome.DOWN : Outcome.UP);
        assertThat(result.finding().certificate()).isEqualTo(seesIt ? CERTIFICATE : null);
    }

    @Test
    void aMonitorLearnsNothingOfAnAddressThatItMayNotReach() {
        Result result = verdict(true, AddressPolicy.PUBLIC).judge(answer(PRIVATE, HostAddresses.UNKNOWN, null, UP), 0);
        assertThat(result)
                .isEqualTo(new Result(
                        Instant.EPOCH,
                        null,
                        Timings.NOTHING_SENT,
                        new Result.Finding(
                                "url",
                                "paris",
                                Reason.ADDRESS_NOT_ALLOWED,
                                Fault.ADDRESS_NOT_ALLOWED.message(),
                                null,
                                null,
                                null)));
        assertThat(result.outcome()).isEqualTo(Outcome.BLOCKED);
    }

    @Test
    void aSkippedAddressIsNamedOnlyToAMonitorThatMayReachIt() {
        HostAddresses addresses = new HostAddresses(
                List.of(PRIVATE, PUBLIC), 2, new HostAddresses.Skipped(PRIVATE, Phrase.verbatim("It refused.")));
        Observation observation = answer(PUBLIC, addresses, null, UP);
        assertThat(verdict(true, AddressPolicy.OPERATOR)
                        .judge(observation, 0)
                        .finding()
                        .message())
                .hasToString("Fine. It refused. Another address was used.");
        assertThat(verdict(true, AddressPolicy.PUBLIC)
                        .judge(observation, 0)
                        .finding()
                        .message())
                .hasToString("Fine.");
    }

    @Test
    void theMachinesOwnResolverAnswersOnlyAWorkspaceWithTheGrant() {
        Observation observation =
                answer(PUBLIC, HostAddresses.UNKNOWN, null, UP).ofOwnResolver();
        assertThat(verdict(true, AddressPolicy.OPERATOR).judge(observation, 0).outcome())
                .isEqualTo(Outcome.UP);
        assertThat(verdict(true, AddressPolicy.PUBLIC)
                        .judge(observation, 0)
                        .finding()
                        .message())
                .isEqualTo(Fault.RESOLVER_NOT_ALLOWED.message());
    }

    @ParameterizedTest
    @CsvSource({"ADDRESS_NOT_ALLOWED, UNKNOWN", "TIMEOUT, DOWN"})
    void aFaultIsTheResultUnlessOnlyTheProbeMayNotReachTheAddress(Reason reason, Outcome outcome) {
        Observation observation = Observation.nothingSent(Instant.EPOCH, new Fault(reason, Phrase.NONE));
        assertThat(verdict(true, AddressPolicy.OPERATOR).judge(observation, 0).outcome())
                .isEqualTo(outcome);
    }

    @Test
    void onlyARedirectIsJudgedDifferentlyOnceAPageHasBeenServed() {
        Result redirect = result(new Evaluation(Reason.REDIRECTED, Phrase.NONE, 302, "/login", null));
        assertThat(Verdict.afterServing(redirect).finding().message())
                .hasToString("The site answered 302 and redirects to /login. This URL used to serve the page itself.");
        assertThat(Verdict.afterServing(result(MISSING))).isEqualTo(result(MISSING));
    }

    @ParameterizedTest
    @CsvSource({"200, , true", "299, TEXT_MISSING, true", "200, REFUSED, false", "301, , false", ", , false"})
    void aPageIsServedByAny2xxThatIsNoRefusal(Integer status, Reason reason, boolean served) {
        assertThat(result(new Evaluation(reason, Phrase.NONE, status, null, null))
                        .servedPage())
                .isEqualTo(served);
    }

    @ParameterizedTest
    @CsvSource({"20000,", "20001, TIMEOUT"})
    void anAnswerAfterTheMonitorsOwnTimeoutIsATimeout(int total, Reason reason) {
        assertThat(Evaluation.answered(Phrase.NONE, new Timings(1, 1, 1, 1, total), Duration.ofSeconds(2))
                        .reason())
                .isEqualTo(reason);
    }

    private static Result result(Evaluation evaluation) {
        return verdict(true, AddressPolicy.PUBLIC).judge(answer(PUBLIC, HostAddresses.UNKNOWN, null, evaluation), 0);
    }

    private static Verdict verdict(boolean verifyTls, AddressPolicy policy) {
        return new Verdict("url", "paris", verifyTls, policy);
    }

    private static Observation answer(
            InetAddress address, HostAddresses addresses, Fault certificateFault, Evaluation... evaluations) {
        return new Observation(
                Instant.EPOCH, address, addresses, TIMINGS, CERTIFICATE, certificateFault, List.of(evaluations), null);
    }
}

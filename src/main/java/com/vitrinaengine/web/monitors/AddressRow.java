package com.vitrinaengine.web.monitors;

import com.google.common.net.InetAddresses;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Outcome;
import com.vitrinaengine.core.check.Result;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.core.state.FailureStreaks;
import com.vitrinaengine.core.state.State;
import com.vitrinaengine.web.Formats;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The latest result from one IP address of a monitor's host.
 *
 * @param message null if the address took no connection, and so has no result of its own
 */
public record AddressRow(
        String address,
        State state,
        Instant at,
        @Nullable Phrase message,
        @Nullable Double latency,
        @Nullable Instant notAfter) {
    /** @param results newest first */
    static List<AddressRow> of(List<Result> results, FailureStreaks failing) {
        Map<String, AddressRow> rows = new TreeMap<>();
        for (Result result : results) {
            if (result.address() != null && result.outcome() != Outcome.BLOCKED) {
                rows.computeIfAbsent(InetAddresses.toAddrString(result.address()), address -> of(address, result));
            }
        }
        for (FailureStreaks.Streak it : failing.failing()) {
            rows.merge(
                    it.place(),
                    new AddressRow(it.place(), State.DOWN, it.last(), null, null, null),
                    (answered, skipped) -> answered.at().isBefore(skipped.at()) ? skipped : answered);
        }
        return List.copyOf(rows.values());
    }

    private static AddressRow of(String address, Result result) {
        Result.Finding finding = result.finding();
        Double latency = finding.status() == null
                ? null
                : Timings.toMillis(result.timings().total());
        Instant notAfter =
                finding.certificate() == null ? null : finding.certificate().notAfter();
        return new AddressRow(
                address, Formats.asState(result.outcome()), result.at(), finding.message(), latency, notAfter);
    }
}

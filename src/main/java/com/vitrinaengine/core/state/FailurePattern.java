package com.vitrinaengine.core.state;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.net.InetAddresses;
import com.vitrinaengine.core.check.HostAddresses;
import com.vitrinaengine.core.check.Outcome;
import com.vitrinaengine.core.check.Result;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Where and how often a monitor's checks fail. It tells a site that is down from one that is partly out: at one
 * address, from one location, or now and then.
 *
 * @param partialSince when the partial outage began, if there is one
 */
public record FailurePattern(
        FailureStreaks locations,
        FailureStreaks addresses,
        RecentChecks recent,
        @Nullable Instant partialSince) {
    public static final FailurePattern NONE =
            new FailurePattern(FailureStreaks.NONE, FailureStreaks.NONE, RecentChecks.NONE, null);

    /** Counts a result, before the monitor's health is decided. */
    FailurePattern observe(Result result, DecisionSettings settings, boolean wasDown) {
        return switch (result.outcome()) {
            case UNKNOWN -> this;
            case BLOCKED, REDIRECTED -> NONE;
            case UP, DOWN ->
                new FailurePattern(
                        byLocation(result, settings, wasDown),
                        byAddress(result, settings, wasDown),
                        recent,
                        partialSince);
        };
    }

    /**
     * How many failures in a row make the monitor down. Two locations must agree, and two addresses. If the other
     * locations or addresses give no result at all, a longer run of failures at a single place is enough.
     */
    int failuresNeeded(Result result, DecisionSettings settings) {
        // Without a connection, every address has been tried.
        int takingTurns = result.connected() ? result.addresses().takingTurns() : 1;
        return settings.confirmAfter()
                + Math.max(
                        locations.corroborated(settings.locationCount()) ? 0 : settings.locationCount(),
                        addresses.corroborated(takingTurns) ? 0 : 2 * takingTurns);
    }

    /** Decides on a partial outage, once the monitor's health is known. */
    FailurePattern conclude(Result result, State state) {
        if (result.outcome() == Outcome.UNKNOWN || (equals(NONE) && result.outcome() == Outcome.UP)) {
            return this;
        }
        if (state != State.UP && state != State.PENDING) {
            return new FailurePattern(locations, addresses, RecentChecks.NONE, partialSince);
        }
        FailureStreaks atLocations = locations.confirmFailuresAt(result.at());
        FailureStreaks atAddresses = addresses.confirmFailuresAt(result.at());
        boolean hasFailingPlace =
                !atLocations.confirmed().isEmpty() || !atAddresses.confirmed().isEmpty();
        // Failures of a known location or address must not keep the partial outage open once that place works again.
        RecentChecks checks = hasFailingPlace ? RecentChecks.NONE : recent.after(result.outcome() == Outcome.DOWN);
        return new FailurePattern(
                atLocations,
                atAddresses,
                checks,
                hasFailingPlace || checks.intermittent() ? requireNonNullElse(partialSince, result.at()) : null);
    }

    private FailureStreaks byLocation(Result result, DecisionSettings settings, boolean wasDown) {
        if (settings.locationCount() < 2) {
            return FailureStreaks.NONE;
        }
        FailureStreaks known = locations.without(it -> isStale(it, result, settings, settings.locationCount()));
        String probe = result.finding().probe();
        return result.outcome() == Outcome.UP ? known.succeeded(probe, wasDown) : known.failed(probe, result);
    }

    private FailureStreaks byAddress(Result result, DecisionSettings settings, boolean wasDown) {
        HostAddresses host = result.addresses();
        if (!result.connected()
                || (host.takingTurns() < 2 && addresses.failing().isEmpty())) {
            return addresses;
        }
        int places = settings.locationCount()
                * Math.max(2, Math.max(host.takingTurns(), host.all().size()));
        // Another location may be given other addresses, so only the location that saw an address can see it leave DNS.
        FailureStreaks known = addresses.without(it -> isStale(it, result, settings, places)
                || (it.probe().equals(result.finding().probe()) && host.lacks(it.place())));
        if (host.skipped() != null) {
            known = known.failed(InetAddresses.toAddrString(host.skipped().address()), result);
        }
        String used = InetAddresses.toAddrString(requireNonNull(result.address()));
        return result.outcome() == Outcome.UP ? known.succeeded(used, wasDown) : known.failed(used, result);
    }

    /** A location or address that has missed its turn twice is no longer in use, so its failures no longer count. */
    private static boolean isStale(FailureStreaks.Streak streak, Result result, DecisionSettings settings, int places) {
        return !streak.last().isAfter(result.at().minus(settings.interval().multipliedBy(2L * places + 1)));
    }
}

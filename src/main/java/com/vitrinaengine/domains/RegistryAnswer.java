package com.vitrinaengine.domains;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.google.common.base.Ascii;
import com.google.common.collect.Comparators;
import com.google.common.collect.Maps;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.input.Choices;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a registry said of a domain at one time. It is stored as JSON.
 *
 * @param expiry the registry's own date; for a domain that is gone, the last date known
 * @param registrarExpiry the date until which the registrar's customer has paid
 * @param holds those of the domain's statuses that take it out of DNS
 * @param autoRenewed whether the registry has added a year by itself, paid for or not
 */
record RegistryAnswer(
        Instant at,
        @JsonProperty("standing") Presence presence,
        @Nullable Instant expiry,
        @Nullable Instant registrarExpiry,
        @Nullable Instant registeredAt,
        @Nullable Instant transferredAt,
        @JsonProperty("stopped") List<String> holds,
        @JsonSetter(nulls = Nulls.AS_EMPTY) boolean autoRenewed) {

    /** A registrar has this long after the expiry to delete an unpaid domain, and get the added year's fee back. */
    private static final Duration GRACE_PERIOD = Duration.ofDays(45);

    /** The second name is that of .is, and the third that of .kg. */
    private static final Set<String> EXPIRY_EVENTS =
            Set.of("expiration", "softexpiration", "recordexpires", "registryexpiration");

    /** The statuses that take a domain out of DNS, as RFC 8056 names them. */
    private static final Map<String, String> HOLD_STATUSES = Maps.uniqueIndex(
            List.of("client hold", "server hold", "redemption period", "pending restore", "pending delete"),
            RegistryAnswer::fold);

    enum Presence {
        REGISTERED,
        /** The registry does not know the name, and was never seen to. Another registry may keep it. */
        NOT_REGISTERED,
        /** The registry knew the name, and no longer does. */
        GONE,
        NO_RDAP
    }

    /** An answer that has no registration in it. */
    static RegistryAnswer of(Presence presence, Instant at) {
        return new RegistryAnswer(at, presence, null, null, null, null, List.of(), false);
    }

    /**
     * Reads RDAP's object of a domain (RFC 9083).
     *
     * @throws InvalidInput if the registry's date of expiry cannot be read
     */
    static RegistryAnswer read(JsonNode domain, Instant at) {
        List<String> statuses = domain.path("status")
                .valueStream()
                .map(it -> fold(it.stringValue("")))
                .toList();
        Instant registeredAt = dateIfReadable(domain, "registration");
        Instant transferredAt = latestTransfer(domain);
        return new RegistryAnswer(
                at,
                Presence.REGISTERED,
                earliestDate(domain, EXPIRY_EVENTS),
                dateIfReadable(domain, "registrarexpiration"),
                registeredAt,
                statuses.contains("transferperiod") && transferredAt == null ? registeredAt : transferredAt,
                statuses.stream()
                        .map(HOLD_STATUSES::get)
                        .filter(Objects::nonNull)
                        .distinct()
                        .toList(),
                statuses.contains("autorenewperiod"));
    }

    /** Whether the registry knows the name, or once did. */
    boolean wasSeenRegistered() {
        return presence == Presence.REGISTERED || presence == Presence.GONE;
    }

    @JsonIgnore
    boolean isOutOfDns() {
        return presence == Presence.GONE || !holds.isEmpty();
    }

    /** A registry may keep the year that it added while it holds or deletes the domain. */
    boolean mayBeUnpaid() {
        return autoRenewed || !holds.isEmpty();
    }

    /** Whether the earlier answer's date of expiry is missing here, and no newer date takes its place. */
    boolean lacksTheExpiryOf(RegistryAnswer earlier) {
        return expiry == null
                && (registrarExpiry == null
                        ? earlier.earlierExpiry() != null
                        : earlier.expiry != null && registrarExpiry.equals(earlier.registrarExpiry));
    }

    /**
     * This answer with the dates that it leaves out, from an earlier answer about the same registration. The registrar's date
     * is kept until something shows a payment: the registry's date moves, or a grace period or a hold ends.
     */
    RegistryAnswer completedFrom(RegistryAnswer earlier) {
        boolean sameExpiry = expiry != null
                && earlier.expiry != null
                && Duration.between(earlier.expiry, expiry).toDays() == 0;
        boolean keepsRegistrarDate = registrarExpiry == null && sameExpiry && (mayBeUnpaid() || !earlier.mayBeUnpaid());
        return new RegistryAnswer(
                at,
                presence,
                expiry,
                keepsRegistrarDate ? earlier.registrarExpiry : registrarExpiry,
                registeredAt != null ? registeredAt : earlier.registeredAt,
                transferredAt,
                holds,
                autoRenewed);
    }

    /** This answer's dates, and its time, with the holds of a later answer that had no date. */
    RegistryAnswer withHoldsOf(RegistryAnswer later) {
        return new RegistryAnswer(
                at, later.presence, expiry, registrarExpiry, registeredAt, transferredAt, later.holds, autoRenewed);
    }

    /** The earlier of the registry's and the registrar's dates, unless the registrar's is stale. */
    @Nullable
    Instant earlierExpiry() {
        if (expiry == null || registrarExpiry == null) {
            return expiry == null ? registrarExpiry : expiry;
        }
        return hasStaleRegistrarDate() ? expiry : Comparators.min(expiry, registrarExpiry);
    }

    /** Whether the domain has outlived the registrar's date by more than an unpaid domain would. */
    boolean hasStaleRegistrarDate() {
        return registrarExpiry != null
                && !autoRenewed
                && holds.isEmpty()
                && registrarExpiry.plus(GRACE_PERIOD).isBefore(at);
    }

    /** False for a stored answer that lacks a part. */
    boolean hasAllParts() {
        return Stream.of(at, presence, holds).allMatch(Objects::nonNull);
    }

    private static @Nullable Instant dateIfReadable(JsonNode domain, String action) {
        try {
            return earliestDate(domain, Set.of(action));
        } catch (InvalidInput unreadable) {
            return null;
        }
    }

    private static @Nullable Instant latestTransfer(JsonNode domain) {
        try {
            return dates(domain, Set.of("transfer"))
                    .max(Comparator.naturalOrder())
                    .orElse(null);
        } catch (InvalidInput unreadable) {
            return null;
        }
    }

    private static @Nullable Instant earliestDate(JsonNode domain, Set<String> actions) {
        return dates(domain, actions).min(Comparator.naturalOrder()).orElse(null);
    }

    private static Stream<Instant> dates(JsonNode domain, Set<String> actions) {
        return domain.path("events")
                .valueStream()
                .filter(it -> actions.contains(fold(it.path("eventAction").stringValue(""))))
                .map(it -> Choices.instant(it.path("eventDate").stringValue("")).truncatedTo(ChronoUnit.SECONDS));
    }

    /** In lower case and without spaces, since some registries spell statuses and events as EPP does: clientHold. */
    private static String fold(String name) {
        return Ascii.toLowerCase(name).replaceAll("[ _-]", "");
    }
}

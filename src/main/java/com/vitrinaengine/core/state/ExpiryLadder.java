package com.vitrinaengine.core.state;

import com.vitrinaengine.core.check.SiteCertificate;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/** Which expiry warnings a monitor has given, so that each is given once per certificate and threshold. */
public record ExpiryLadder(List<Warning> warnings) {
    public static final ExpiryLadder NONE = new ExpiryLadder(List.of());

    private static final List<Integer> THRESHOLD_DAYS = List.of(1, 3, 7, 14, 21);

    /** Enough for every server behind one name to hold a certificate of its own. */
    private static final int REMEMBERED = 32;

    /**
     * @param days the nearest threshold announced for this certificate
     * @param renewed whether its renewal was announced
     */
    public record Warning(String fingerprint, Instant notAfter, int days, boolean renewed) {}

    /** @param accepted false if the check failed because of this certificate */
    ExpiryLadder after(SiteCertificate certificate, boolean accepted, Instant at, List<Announcement> events) {
        if (!accepted && at.isAfter(certificate.notAfter())) {
            return this; // monitor.down already says so
        }
        OptionalInt threshold = threshold(certificate, at);
        if (threshold.isPresent()) {
            return warn(certificate, threshold.getAsInt(), events);
        }
        return accepted && !warnings.isEmpty() ? renew(certificate, events) : this;
    }

    /** The nearest threshold passed, leaving out those above a quarter of the certificate's lifetime. */
    public static OptionalInt threshold(SiteCertificate certificate, Instant at) {
        Duration left = Duration.between(at, certificate.notAfter());
        for (int days : THRESHOLD_DAYS) {
            if (left.compareTo(Duration.ofDays(days)) <= 0) {
                Duration lifetime = Duration.between(certificate.notBefore(), certificate.notAfter());
                return lifetime.compareTo(Duration.ofDays(4L * days)) >= 0 ? OptionalInt.of(days) : OptionalInt.empty();
            }
        }
        return OptionalInt.empty();
    }

    private ExpiryLadder warn(SiteCertificate certificate, int days, List<Announcement> events) {
        List<Warning> kept = new ArrayList<>();
        boolean renewed = false;
        for (Warning warning : warnings) {
            if (!warning.fingerprint().equals(certificate.fingerprint())) {
                kept.add(warning);
            } else if (warning.days() <= days) {
                return this;
            } else {
                renewed = warning.renewed();
            }
        }
        kept.add(new Warning(certificate.fingerprint(), certificate.notAfter(), days, renewed));
        events.add(Announcement.toEveryone(EventType.CERTIFICATE_EXPIRING));
        return new ExpiryLadder(List.copyOf(kept.subList(Math.max(0, kept.size() - REMEMBERED), kept.size())));
    }

    private ExpiryLadder renew(SiteCertificate certificate, List<Announcement> events) {
        List<Warning> marked = warnings.stream()
                .map(old -> old.notAfter().isBefore(certificate.notAfter())
                        ? new Warning(old.fingerprint(), old.notAfter(), old.days(), true)
                        : old)
                .toList();
        if (marked.equals(warnings)) {
            return this;
        }
        events.add(Announcement.toEveryone(EventType.CERTIFICATE_RENEWED));
        return new ExpiryLadder(marked);
    }
}

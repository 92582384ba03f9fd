package com.vitrinaengine.verify;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.net.InetAddresses;
import com.vitrinaengine.core.Durations;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.net.AddressPolicy;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.identity.Identity;
import com.vitrinaengine.identity.KeyDirectory;
import com.vitrinaengine.identity.KeyRing;
import com.vitrinaengine.identity.RequestSigner;
import com.vitrinaengine.net.Egress;
import com.vitrinaengine.net.dns.DnsClient;
import com.vitrinaengine.net.exchange.Request;
import com.vitrinaengine.net.exchange.ResponseHead;
import com.vitrinaengine.net.http.BodyReader;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks that a site owner could verify this instance, by fetching its keys and verifying a signed request as a site
 * would.
 */
public final class Doctor {
    /** Signatures are dated ten seconds back, so a clock further ahead than that has them refused. */
    private static final Duration CLOCK_TOLERANCE = Duration.ofSeconds(10);

    private static final Phrase PUBLIC_URL = Phrase.of("Public URL");
    private static final Phrase DIRECTORY = Phrase.of("Key directory");
    private static final Phrase REQUEST = Phrase.of("Signed request");
    private static final Phrase CLOCK = Phrase.of("Clock");

    private final Identity identity;
    private final KeyRing keys;
    private final Egress egress;
    private final Time time;
    private final List<Line> lines = new ArrayList<>();

    public enum Mark {
        OK,
        NOTE,
        SKIP,
        FAIL
    }

    /** @param remedy what the operator should do about the finding; empty if nothing is needed */
    public record Line(Mark mark, Phrase subject, Phrase finding, Phrase remedy) {}

    public Doctor(Identity identity, KeyRing keys, Egress egress, Time time) {
        this.identity = identity;
        this.keys = keys;
        this.egress = egress;
        this.time = time;
    }

    public List<Line> lines() {
        return List.copyOf(lines);
    }

    /** @param timeFrom a site whose Date header the clock is compared with, instead of the public URL's */
    public void examine(@Nullable WebUrl timeFrom) {
        DirectoryFetcher.Fetched directory = null;
        if (!identity.chosen()) {
            fail(
                    PUBLIC_URL,
                    Phrase.of("None is set, so requests name an address that sites cannot reach."),
                    Phrase.of(
                            "Put the server behind an HTTPS proxy, such as that of deploy/Caddyfile, and start it with --public-url https://your.domain."));
        } else if (!identity.publicUrl().secure()) {
            fail(
                    PUBLIC_URL,
                    Phrase.of("{0} is not HTTPS, and verifiers fetch keys over nothing else.", identity.origin()),
                    Phrase.of("Put the server behind an HTTPS proxy and use its address as --public-url."));
        } else {
            add(Mark.OK, PUBLIC_URL, Phrase.of("{0} is HTTPS.", identity.origin()), Phrase.NONE);
            directory = directory();
        }
        if (directory == null) {
            add(Mark.SKIP, REQUEST, Phrase.of("There is no key directory to verify a request against."), Phrase.NONE);
        } else {
            signedRequest(directory.keys());
        }
        if (timeFrom != null) {
            Request request = Request.get(timeFrom, Duration.ofSeconds(10), AddressPolicy.OPERATOR);
            clock(egress.send(request, BodyReader.NONE).join().head(), timeFrom);
        } else {
            clock(directory == null ? null : directory.head(), identity.publicUrl());
        }
    }

    public void examineAddress(DnsClient dns, InetAddress address, String suffix) {
        Verification finding = AddressVerifier.verify(dns, address, suffix);
        boolean verified = finding.kind() == Verification.Kind.VERIFIED;
        add(
                verified ? Mark.OK : Mark.FAIL,
                Phrase.of("Reverse DNS"),
                finding.why(),
                verified
                        ? Phrase.NONE
                        : Phrase.of(
                                "Have the address's owner set its PTR record to a name under {0}, and give that name an A or AAAA record with the address.",
                                suffix));
    }

    private DirectoryFetcher.@Nullable Fetched directory() {
        DirectoryFetcher.Fetched fetched;
        try {
            fetched = new DirectoryFetcher(egress, AddressPolicy.OPERATOR)
                    .fetch(identity.publicUrl().withTarget(Identity.DIRECTORY_PATH));
        } catch (Verification.Stop stop) {
            fail(
                    DIRECTORY,
                    stop.finding().why(),
                    Phrase.of(
                            "Start the server, and have the proxy pass {0} to it without a login or a redirect.",
                            Identity.DIRECTORY_PATH));
            return null;
        }
        Set<String> ours = new KeySet(new KeyDirectory(keys, time).jwks(), "this instance").thumbprints();
        ResponseHead head = fetched.head();
        if (!fetched.keys().thumbprints().equals(ours)) {
            fail(
                    DIRECTORY,
                    Phrase.of("It publishes other keys than this instance holds."),
                    Phrase.of(
                            "Point the public URL at the server that uses this data directory, and clear any cache in front of it."));
        } else if (!requireNonNullElse(head.header("content-type"), "").startsWith(KeyDirectory.MEDIA_TYPE)
                || head.header("signature") == null
                || head.header("content-digest") == null) {
            fail(
                    DIRECTORY,
                    Phrase.of("It has our keys, but not its media type and signature headers."),
                    Phrase.of("Have the proxy pass the server's own answer unchanged; a static copy will not do."));
        } else {
            Phrase count = Phrase.count(ours.size(), "key");
            add(Mark.OK, DIRECTORY, Phrase.of("It is reachable and publishes our {0}.", count), Phrase.NONE);
        }
        if (!AddressPolicy.isPublic(fetched.address())) {
            add(
                    Mark.NOTE,
                    DIRECTORY,
                    Phrase.of(
                            "From here the host is at the private address {0}.",
                            InetAddresses.toAddrString(fetched.address())),
                    Phrase.of("Make sure that the host has a public address for everybody else."));
        }
        return fetched;
    }

    private void signedRequest(KeySet published) {
        ListMultimap<String, String> headers = ArrayListMultimap.create();
        headers.put("host", "site.example");
        new RequestSigner(identity, keys, time)
                .headers("site.example")
                .forEach((name, value) -> headers.put(Ascii.toLowerCase(name), value));
        Verification finding = RequestVerifier.with(published).verify(new Capture("GET", "/", headers), time.now());
        if (finding.kind() == Verification.Kind.VERIFIED) {
            add(
                    Mark.OK,
                    REQUEST,
                    Phrase.of("A request signed just now verifies against the published keys."),
                    Phrase.NONE);
        } else {
            fail(
                    REQUEST,
                    Phrase.of("A request signed just now does not verify against the published keys."),
                    Phrase.of("Fix the key directory first."));
        }
    }

    private void clock(@Nullable ResponseHead head, WebUrl source) {
        Instant theirs;
        try {
            theirs = DateTimeFormatter.RFC_1123_DATE_TIME.parse(
                    head == null ? "" : requireNonNullElse(head.header("date"), ""), Instant::from);
        } catch (DateTimeParseException noDate) {
            add(
                    Mark.SKIP,
                    CLOCK,
                    Phrase.of("There was no Date header from {0} to compare it with.", source.authority()),
                    Phrase.of("Name a site with a good clock with --time-from URL."));
            return;
        }
        Duration ahead = Duration.between(theirs, time.now()).truncatedTo(ChronoUnit.SECONDS);
        if (ahead.abs().compareTo(CLOCK_TOLERANCE) > 0) {
            fail(
                    CLOCK,
                    ahead.isNegative()
                            ? Phrase.of(
                                    "It is {0} behind {1}, and verifiers refuse signatures that are out of date.",
                                    Durations.format(ahead.abs()), source.authority())
                            : Phrase.of(
                                    "It is {0} ahead of {1}, and verifiers refuse signatures that are out of date.",
                                    Durations.format(ahead), source.authority()),
                    Phrase.of("Turn on time synchronisation (timedatectl set-ntp true)."));
        } else {
            add(
                    Mark.OK,
                    CLOCK,
                    Phrase.of("It agrees with {0}.", source.authority()),
                    source.equals(identity.publicUrl())
                            ? Phrase.of("If that is this same machine, compare with another: --time-from URL.")
                            : Phrase.NONE);
        }
    }

    private void fail(Phrase subject, Phrase finding, Phrase remedy) {
        add(Mark.FAIL, subject, finding, remedy);
    }

    private void add(Mark mark, Phrase subject, Phrase finding, Phrase remedy) {
        lines.add(new Line(mark, subject, finding, remedy));
    }
}

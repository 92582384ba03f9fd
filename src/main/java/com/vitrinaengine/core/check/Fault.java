package com.vitrinaengine.core.check;

import com.google.errorprone.annotations.CompileTimeConstant;
import com.vitrinaengine.core.Phrase;
import org.jspecify.annotations.Nullable;

/** Something that went wrong, with a sentence for the person on call. The sentence never quotes a body. */
public record Fault(Reason reason, Phrase message) {
    public Fault(Reason reason, @CompileTimeConstant String code, @Nullable Object... arguments) {
        this(reason, Phrase.of(code, arguments));
    }

    public static final Fault OPTED_OUT =
            new Fault(Reason.OPTED_OUT, "Nothing was sent: someone asked for requests to this address to stop.");

    public static final Fault ROBOTS_DISALLOWED = new Fault(
            Reason.ROBOTS_DISALLOWED,
            "Nothing was sent: the site's robots.txt names VitrinaEngine and disallows this path.");

    public static final Fault HOST_DISALLOWED = new Fault(
            Reason.ROBOTS_DISALLOWED,
            "Nothing was sent: this host's robots.txt names VitrinaEngine and disallows everything. It is read again only while a page of that site is monitored, and counts for a day after that.");
    public static final Fault PROBE_OFFLINE = new Fault(
            Reason.PROBE_FAULT,
            "The probe could reach no public host at the time, so this says nothing about the site. Look at its own network and DNS.");

    public static final Fault RESOLVER_DOWN = new Fault(
            Reason.PROBE_FAULT,
            "The probe's own DNS resolver is failing for every name, so this says nothing about the site.");

    public static final Fault PROBE_OVERWHELMED = new Fault(
            Reason.PROBE_FAULT,
            "The probe was overloaded or stood still while this check was under way, so its failure says nothing about the site.");

    /** Says nothing of the address itself, which may be another workspace's secret. */
    public static final Fault ADDRESS_NOT_ALLOWED = new Fault(
            Reason.ADDRESS_NOT_ALLOWED,
            "Nothing was sent: the host's address is link-local, multicast, a cloud metadata service, or in a private range that this workspace may not reach.");

    public static final Fault RESOLVER_NOT_ALLOWED = new Fault(
            Reason.ADDRESS_NOT_ALLOWED,
            "This workspace may not ask the resolver of the machine that makes the check. Name a public name server, or ask an instance administrator to allow it.");
}

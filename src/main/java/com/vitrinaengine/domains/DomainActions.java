package com.vitrinaengine.domains;

import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.monitors.Monitor;
import com.vitrinaengine.passive.PassiveService;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What a person can do about a domain after paying for it. Both actions also hold for monitors of the config file. */
record DomainActions(PassiveService.Context context, DomainEvaluator evaluator) {
    /** Puts the domain first in its workspace's line at the registry. */
    void askAgain(Actor actor, String id) {
        Monitor monitor = checkedDomain(actor, id);
        Fault refused = context.scheduler().refusal(monitor.spec().url());
        if (refused != null) {
            throw new InvalidInput(refused.message());
        }
        WatchedDomains.Key key = WatchedDomains.Key.of(monitor);
        context.database()
                .update(handle ->
                        new WatchedDomains(handle).request(key, context.time().nowAsStored()));
        evaluator.evaluateAfterChange(key.url());
    }

    /**
     * Takes the person's word that a new registration is the owner's, or else that the registry's date is paid for. Doing it
     * twice changes nothing.
     *
     * @param shown the date that the person was asked to confirm, as a page gave it; null to confirm whatever is in doubt
     */
    void confirmRenewal(Actor actor, String id, @Nullable String shown) {
        Monitor monitor = checkedDomain(actor, id);
        WatchedDomains.Key key = WatchedDomains.Key.of(monitor);
        context.database().update(handle -> {
            WatchedDomains watched = new WatchedDomains(handle);
            Registration known = new DomainTables(handle)
                    .get(key.url(), context.time().nowAsStored())
                    .registration();
            Instant registeredAt = known.registrationToConfirm();
            Instant paidUntil = known.dateToConfirm();
            if (registeredAt == null && paidUntil == null) {
                throw new InvalidInput("The registry shows no renewal that waits to be confirmed.");
            }
            boolean ofRegistration = shown == null
                    ? paidUntil == null || known.confirmedBy(watched.get(key)).registrationToConfirm() != null
                    : isShown(registeredAt, shown);
            Instant date = ofRegistration ? registeredAt : paidUntil;
            if (date == null || (shown != null && !isShown(date, shown))) {
                throw new InvalidInput(
                        "The registry's answer has changed since the page was shown, so nothing was confirmed.");
            }
            if (ofRegistration) {
                watched.confirmRegistration(key, date);
            } else {
                watched.confirm(key, date);
            }
            context.monitors()
                    .audit()
                    .record(
                            handle,
                            actor,
                            "monitor.renewal_confirmed",
                            monitor.spec().name(),
                            date.toString());
        });
        evaluator.evaluateAfterChange(key.url());
    }

    private static boolean isShown(@Nullable Instant date, String shown) {
        return date != null && String.valueOf(date.getEpochSecond()).equals(shown);
    }

    private Monitor checkedDomain(Actor actor, String id) {
        Monitor monitor = context.queries().get(actor.workspace(), id).monitor();
        if (!(monitor.spec().kind() instanceof DomainCheck)) {
            throw new InvalidInput("Only the monitor of a domain has a registry.");
        }
        if (!monitor.isChecked()) {
            throw new InvalidInput("This monitor is paused or archived, so its registry is not asked.");
        }
        return monitor;
    }
}

package com.vitrinaengine.domains;

import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.monitors.Monitor;
import com.vitrinaengine.passive.PassiveService;
import java.time.Instant;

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

    /** Takes the person's word that the registry's date is paid for. Doing it twice changes nothing. */
    void confirmRenewal(Actor actor, String id) {
        Monitor monitor = checkedDomain(actor, id);
        WatchedDomains.Key key = WatchedDomains.Key.of(monitor);
        context.database().update(handle -> {
            Instant date = new DomainTables(handle)
                    .get(key.url(), context.time().nowAsStored())
                    .registration()
                    .dateToConfirm();
            if (date == null) {
                throw new InvalidInput("The registry shows no renewal that waits to be confirmed.");
            }
            new WatchedDomains(handle).confirm(key, date);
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

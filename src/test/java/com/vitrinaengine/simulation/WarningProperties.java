package com.vitrinaengine.simulation;

import static com.vitrinaengine.simulation.Property.require;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;

/** The checks of the {@link Property} constants that are about warnings. */
final class WarningProperties {
    private WarningProperties() {}

    static void followsItsRule(Run run, Property property) {
        for (Watched monitor : run.model.monitors) {
            if (monitor.kind == Kind.DOMAIN && monitor.isActive()) {
                followsItsRegistry(run, monitor);
            } else if (monitor.owesWarning()) {
                require(run.witness.knowsOfWarning(monitor), "the rule of %s fails", monitor);
                run.coverage.count(property);
            } else if (!monitor.isActive() || (!monitor.rule.isFailing() && monitor.ruleHasBeenInViewLongEnough())) {
                require(!run.witness.knowsOfWarning(monitor), "%s meets its rule, or is paused or deleted", monitor);
            }
        }
    }

    private static void followsItsRegistry(Run run, Watched domain) {
        if (domain.truth() == Truth.HEALTHY && domain.hasBeenInViewLongEnough()) {
            boolean unpaid = run.world.registry.showsAnUnpaidYear(domain);
            require(
                    run.witness.knowsOfWarning(domain) == unpaid,
                    "whether %s shows an unpaid year is %s",
                    domain,
                    unpaid);
            if (unpaid) {
                run.coverage.count("an unconfirmed renewal");
            }
        }
    }

    /** An unpaid domain's date passes no further threshold in a run, so only the closing of its alert lets that be sent again. */
    static void expiryIsOpenOnce(Run run, Property property) {
        for (Watched domain : run.model.monitors) {
            if (domain.kind != Kind.DOMAIN || run.world.registry.wasPaidFor(domain)) {
                continue;
            }
            List<Witness.Heard> heard = run.witness.ofDomainExpiry(domain);
            for (int i = 0; i < heard.size(); i++) {
                require(
                        heard.get(i).type().equals("domain.expiring") == (i % 2 == 0),
                        "warnings and closings do not alternate: %s",
                        heard);
            }
            if (domain.isActive() && domain.truth() == Truth.HEALTHY && domain.hasBeenInViewLongEnough()) {
                require(heard.size() % 2 == 1, "%s expires soon, and has no open alert", domain);
                run.coverage.count(property);
            }
        }
    }

    static void reachesEveryChannel(Run run, Property property) {
        for (Channel channel : run.team.liveChannels()) {
            Set<String> open = OpenAlerts.warningsAt(channel, run);
            for (Watched monitor : run.model.monitors) {
                if (channel.type != Channel.Type.WEBHOOK && channel.takes(monitor) && monitor.owesWarning()) {
                    require(
                            open.contains(monitor.name),
                            "%s does not know of the warning of %s",
                            channel.name,
                            monitor);
                    run.coverage.count(property);
                }
            }
        }
    }

    static void isAnnouncedOnceAndClosed(Run run, Property property) {
        for (Watched monitor : run.model.monitors) {
            List<Witness.Heard> heard = run.witness.ofWarning(monitor);
            for (int i = 0; i < heard.size(); i++) {
                require(heard.get(i).opensWarning() == (i % 2 == 0), "starts and ends do not alternate: %s", heard);
                run.coverage.count(property);
            }
            require(heard.size() % 2 == 0, "the warning of %s is still open", monitor);
        }
        for (Channel channel : run.team.liveChannels()) {
            assertThat(OpenAlerts.warningsAt(channel, run))
                    .as("warnings open at %s", channel.name)
                    .isEmpty();
        }
    }
}

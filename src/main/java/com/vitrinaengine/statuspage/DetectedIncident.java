package com.vitrinaengine.statuspage;

import static com.vitrinaengine.text.Words.t;

import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.state.DeclaredSpan;
import com.vitrinaengine.core.state.Period;
import com.vitrinaengine.statuspage.PublicIncident.Impact;
import com.vitrinaengine.statuspage.PublicIncident.Stage;
import com.vitrinaengine.text.Units;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Outages that began at about the same time, and that no written incident covers.
 *
 * @param outages the earliest first
 */
public record DetectedIncident(List<Outage> outages) {
    /** Monitors with an interval of five minutes take about this long to confirm the same failure. */
    private static final Duration GROUPING_WINDOW = Duration.ofMinutes(10);

    /**
     * @param key its public id
     * @param incidentId the id of the monitor's incident; null for a partial outage, which has none
     * @param order sorts outages by when they became known
     * @param period it ends at {@link DeclaredSpan#OPEN} while it lasts
     */
    record Outage(
            ShownService service, String key, @Nullable String incidentId, long order, Period period) {
        boolean isOpen() {
            return period.to().equals(DeclaredSpan.OPEN);
        }

        boolean isPartial() {
            return incidentId == null;
        }

        Duration notObserved() {
            return service.history().uptime(period.from(), period.to()).notObserved();
        }
    }

    /** Oldest first. */
    static List<DetectedIncident> group(List<Outage> outages) {
        List<DetectedIncident> groups = new ArrayList<>();
        Period groupPeriod = new Period(Instant.MIN, Instant.MIN);
        for (Outage outage : outages.stream()
                .sorted(Comparator.comparing(it -> it.period().from()))
                .toList()) {
            Period period = outage.period();
            if (groupPeriod.contains(period.from())
                    && period.from().isBefore(groupPeriod.from().plus(GROUPING_WINDOW))) {
                groupPeriod = new Period(groupPeriod.from(), Comparators.max(groupPeriod.to(), period.to()));
            } else {
                groupPeriod = period;
                groups.add(new DetectedIncident(new ArrayList<>()));
            }
            groups.get(groups.size() - 1).outages().add(outage);
        }
        return groups;
    }

    /** The key of the outage that was known first, so that the id stays the same when other outages join. */
    public String id() {
        return Collections.min(outages, Comparator.comparing(Outage::order)).key();
    }

    /** @param id the public id of one of its outages, or the id of a monitor's incident */
    public boolean includes(String id) {
        return outages.stream().anyMatch(it -> id.equals(it.key()) || id.equals(it.incidentId()));
    }

    public Instant startedAt() {
        return outages.get(0).period().from();
    }

    public @Nullable Instant endedAt() {
        return outages.stream().anyMatch(Outage::isOpen)
                ? null
                : Collections.max(Lists.transform(outages, it -> it.period().to()));
    }

    public List<String> monitors() {
        return outages.stream().map(it -> it.service().monitorId()).distinct().toList();
    }

    public String title() {
        List<String> names =
                outages.stream().map(it -> it.service().name()).distinct().toList();
        String named = names.size() > 3 ? t("{0} services", names.size()) : Text.clean(String.join(", ", names), 150);
        return isPartial() ? t("Partial outage of {0}", named) : t("Outage of {0}", named);
    }

    /** @param services how many the page has */
    public Impact impact(int services) {
        long down = outages.stream()
                .filter(it -> !it.isPartial())
                .map(it -> it.service().key())
                .distinct()
                .count();
        return down == services ? Impact.CRITICAL : Impact.MAJOR;
    }

    String path(ZoneId zone) {
        return "incidents/" + YearMonth.from(startedAt().atZone(zone)) + "/" + id();
    }

    /** The automatic updates, oldest first. They give times and never a cause. */
    List<PublicIncident.Update> updates(Instant now) {
        String finding = isPartial()
                ? t("Automatic checks found it unavailable some of the time, or from some places.")
                : monitors().size() > 1
                        ? t("Automatic checks found them unavailable.")
                        : t("Automatic checks found it unavailable.");
        List<PublicIncident.Update> updates = Lists.newArrayList(update("a", startedAt(), Stage.IDENTIFIED, finding));
        Instant end = endedAt();
        String maintenance = t("Maintenance began. Time in maintenance does not count as down.");
        outages.stream()
                .flatMap(outage -> outage.service().history().maintenance().stream()
                        .map(Period::from)
                        .filter(from -> outage.period().contains(from) && !from.isAfter(now)))
                .min(Comparator.naturalOrder())
                .ifPresent(from -> updates.add(update("m", from, Stage.IDENTIFIED, maintenance)));
        if (end != null) {
            Duration notObserved = Collections.max(Lists.transform(outages, Outage::notObserved));
            String message = t("It lasted {0}.", Units.between(startedAt(), end));
            if (notObserved.toSeconds() != 0) {
                message +=
                        " " + t("{0} of it was not observed, and does not count as down.", Units.length(notObserved));
            }
            updates.add(update("z", end, Stage.RESOLVED, message));
        }
        return updates;
    }

    private boolean isPartial() {
        return outages.stream().allMatch(Outage::isPartial);
    }

    private PublicIncident.Update update(String suffix, Instant at, Stage stage, String message) {
        return new PublicIncident.Update(id() + suffix, at, stage, message, null);
    }
}

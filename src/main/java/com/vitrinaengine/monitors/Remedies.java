package com.vitrinaengine.monitors;

import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.state.State;
import com.vitrinaengine.monitors.spec.MonitorSpec;
import com.vitrinaengine.monitors.spec.Remedy;
import com.vitrinaengine.store.Database;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Offers and applies the {@link Remedy} that a monitor's latest result advises. */
public record Remedies(Monitors monitors) {
    /** @param after the monitor's settings once the remedy is applied */
    public record Offer(Monitor monitor, Remedy remedy, MonitorSpec after) {
        public static Optional<Offer> of(MonitorWithStatus stored, Instant now) {
            return stored.status().state(now) == State.PAUSED
                    ? Optional.empty()
                    : advisedBy(stored.monitor(), stored.status().message(now));
        }

        /** @param message a result's or a warning's */
        public static Optional<Offer> advisedBy(Monitor monitor, @Nullable Phrase message) {
            return Remedy.advisedBy(message).flatMap(remedy -> of(monitor, remedy));
        }

        private static Optional<Offer> of(Monitor monitor, Remedy remedy) {
            return remedy.changes(monitor.spec())
                    .filter(changes -> !monitor.fromConfig() && monitor.damage() == null)
                    .map(changes -> new Offer(monitor, remedy, monitor.spec().edit(changes)));
        }
    }

    /** The offers for these monitors, by serial. It makes at most one query. */
    public static Map<Long, Offer> offers(Database database, List<Long> serials, Instant now) {
        return serials.isEmpty()
                ? Map.of()
                : database
                        .read(handle -> MonitorRows.among(handle, serials)
                                .withStatus("")
                                .list())
                        .stream()
                        .flatMap(stored -> Offer.of(stored, now).stream())
                        .collect(Collectors.toMap(offer -> offer.monitor().serial(), offer -> offer));
    }

    /**
     * Applies the remedy that was shown, whatever the latest result advises by now. Empty if nothing was changed, because the
     * monitor has another URL now or no longer needs the remedy.
     *
     * @param url the monitor's URL when the remedy was shown
     */
    public Optional<Offer> apply(Actor actor, String id, Remedy remedy, String url) {
        return monitors.write(handle -> {
            Monitor monitor = MonitorRows.get(handle, actor.workspace(), id).monitor();
            Optional<Offer> offer = Offer.of(monitor, remedy)
                    .filter(it -> url.equals(monitor.spec().url().url()));
            offer.ifPresent(it -> monitors.change(handle, actor, List.of(MonitorEdit.of(monitor, it.after()))));
            return offer;
        });
    }
}

package com.vitrinaengine.monitors;

import static java.util.Objects.requireNonNull;

import com.vitrinaengine.alerting.FollowUps;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.state.EventType;
import com.vitrinaengine.core.state.Muting;
import com.vitrinaengine.core.state.Period;
import com.vitrinaengine.core.state.Standing;
import com.vitrinaengine.history.Incidents;
import com.vitrinaengine.store.Database;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** Reminds channels of outages that nobody has acknowledged, and brings in those that wait to be escalated to. */
public record Reminders(Database database, Time time) {
    /** Returns whether anything was due. */
    public boolean work() {
        if (database.read(handle -> FollowUps.due(handle, time.now())).isEmpty()) {
            return false;
        }
        database.update(handle -> FollowUps.due(handle, time.now()).forEach(due -> follow(handle, due, time.now())));
        return true;
    }

    private static void follow(Handle handle, FollowUps.Due due, Instant now) {
        Watched watched = MonitorRows.bySerial(
                handle,
                handle.select("SELECT serial FROM monitors WHERE id = ?", due.monitorId())
                        .mapTo(long.class)
                        .one());
        Optional<Incidents.Incident> open =
                Incidents.latest(handle, watched.monitor().serial()).filter(it -> it.endedAt() == null);
        if (due.isUnwanted()
                || watched.monitor().life() != Monitor.Life.ACTIVE
                || open.filter(it -> it.acknowledgedAt() != null).isPresent()) {
            FollowUps.cancel(handle, due);
        } else if (open.isEmpty() || mustWait(handle, watched, due, now)) {
            FollowUps.postpone(handle, due, now);
        } else {
            FollowUps.send(
                    handle,
                    due,
                    MonitorEvents.followUp(
                            watched,
                            due.heard() ? EventType.MONITOR_REMINDER : EventType.MONITOR_ESCALATED,
                            open.get(),
                            now));
        }
    }

    /** After a restart of Vitrina, the next check says whether it is still down. */
    private static boolean mustWait(Handle handle, Watched watched, FollowUps.Due due, Instant now) {
        long serial = watched.monitor().serial();
        Standing standing = watched.status().standing();
        Ledger.Account account =
                requireNonNull(Ledger.load(handle, List.of(serial)).get(serial));
        return watched.status().isOverdue(now)
                || (due.heard() && standing.told().unstable())
                || Ledger.muting(
                                handle,
                                serial,
                                account,
                                standing,
                                new Period(now, now.plus(account.interval())),
                                Map.of())
                        != Muting.NONE;
    }
}

package com.vitrinaengine.scheduling.slots;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import com.vitrinaengine.accounts.Workspaces;
import com.vitrinaengine.check.CheckSettings;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.net.AddressPolicy;
import com.vitrinaengine.core.schedule.SlotPhase;
import com.vitrinaengine.core.state.Health;
import com.vitrinaengine.core.state.State;
import com.vitrinaengine.monitors.MonitorSpec;
import com.vitrinaengine.monitors.MonitorWithStatus;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One monitor's interest in a URL. */
public final class ScheduledMonitor {
    /** A stored result is dated a little after its slot. */
    private static final long LATE_START_MILLIS = 5000;

    /** Most monitors have the same rules as many others. */
    private static final Interner<CheckSettings> KNOWN_RULES = Interners.newWeakInterner();

    public final long monitor;
    public final long workspace;
    /** For telling the operator what is failing while the database is. Other workspaces' names are not kept. */
    public final @Nullable String name;

    public final int intervalMinutes;
    final CheckSettings rules;
    private final WorkspacePolicies.Reach reach;

    /** The locations that it is pinned to; none for any. */
    final List<String> pins;

    /** The named private network that all of those stand in, if they do. */
    final @Nullable String lan;

    /** Whether it takes the URL's next slot whatever its interval, because it is new or its rules have changed. */
    volatile boolean owed;

    /** Whether its last result was the site's refusal. */
    public volatile boolean refused;

    /** When it was last checked, here or elsewhere; 0 if never. */
    volatile long checkedAt;

    ScheduledMonitor(
            MonitorWithStatus stored, @Nullable ScheduledMonitor earlier, Fleet fleet, WorkspacePolicies policies) {
        MonitorSpec spec = stored.monitor().spec();
        Health health = stored.status().monitorState().health();
        monitor = stored.monitor().serial();
        workspace = stored.monitor().workspace();
        name = workspace == Workspaces.FIRST ? spec.name() : null;
        intervalMinutes = spec.intervalMinutes();
        rules = KNOWN_RULES.intern(spec.check());
        reach = policies.of(stored.monitor().workspace());
        pins = spec.locations();
        lan = fleet.lanOf(pins);
        owed = (stored.status().shown() == State.PENDING && health.failures() == 0)
                || (earlier != null
                        && (earlier.owed
                                || earlier.intervalMinutes != intervalMinutes
                                || !earlier.rules.equals(rules)));
        Instant latest = stored.status().latest().at();
        checkedAt = Math.max(earlier == null ? 0 : earlier.checkedAt, latest == null ? 0 : latest.toEpochMilli());
        refused = health.reason() == Reason.ROBOTS_DISALLOWED || health.reason() == Reason.OPTED_OUT;
    }

    /** Whether it takes a slot out of its usual order. So does one that missed its own, to a restart for instance. */
    boolean isWaitingAt(long slot) {
        return owed || slot - checkedAt >= intervalMinutes * SlotPhase.MINUTE - LATE_START_MILLIS;
    }

    AddressPolicy policy() {
        return reach.policy;
    }

    /** The same on every server, so that a result is never judged by other rules than its request was made for. */
    public int rulesVersion() {
        return rules.given().hashCode();
    }
}

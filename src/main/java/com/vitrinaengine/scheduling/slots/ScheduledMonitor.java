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
import com.vitrinaengine.monitors.MonitorWithStatus;
import com.vitrinaengine.monitors.spec.MonitorSpec;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the schedule keeps of one monitor. */
public final class ScheduledMonitor {
    /** A stored result is dated a little after its slot. */
    private static final long LATE_START_MILLIS = 5000;

    /** Most monitors have the same rules as many others. */
    private static final Interner<CheckSettings> INTERNED_RULES = Interners.newWeakInterner();

    public final long monitor;
    public final long workspace;
    /** For telling the operator what is failing while the database is. Other workspaces' names are not kept. */
    public final @Nullable String name;

    public final int intervalMinutes;
    final CheckSettings rules;
    private final WorkspacePolicies.CurrentPolicy currentPolicy;

    /** The names of the locations that may check the monitor; empty if any may. */
    final List<String> pinnedTo;

    /** The named private network that all of those locations stand in, if there is one. */
    final @Nullable String lan;

    /** Whether the monitor takes the URL's next slot whatever its interval, because it is new or its rules have changed. */
    volatile boolean needsNextSlot;

    /** Whether the last result was a refusal by robots.txt or an opt-out. */
    public volatile boolean refused;

    /** When the monitor was last checked, by any server; 0 if never. */
    volatile long checkedAt;

    ScheduledMonitor(
            MonitorWithStatus stored, @Nullable ScheduledMonitor earlier, Fleet fleet, WorkspacePolicies policies) {
        MonitorSpec spec = stored.monitor().spec();
        Health health = stored.status().monitorState().health();
        monitor = stored.monitor().serial();
        workspace = stored.monitor().workspace();
        name = workspace == Workspaces.FIRST ? spec.name() : null;
        intervalMinutes = spec.intervalMinutes();
        rules = INTERNED_RULES.intern(spec.check());
        currentPolicy = policies.of(stored.monitor().workspace());
        pinnedTo = spec.locations();
        lan = fleet.lanOf(pinnedTo);
        needsNextSlot = (stored.status().shown() == State.PENDING && health.failures() == 0)
                || (earlier != null
                        && (earlier.needsNextSlot
                                || earlier.intervalMinutes != intervalMinutes
                                || !earlier.rules.equals(rules)));
        Instant latest = stored.status().latest().at();
        checkedAt = Math.max(earlier == null ? 0 : earlier.checkedAt, latest == null ? 0 : latest.toEpochMilli());
        refused = health.reason() == Reason.ROBOTS_DISALLOWED || health.reason() == Reason.OPTED_OUT;
    }

    /**
     * Whether the monitor takes a slot outside its interval: it {@link #needsNextSlot}, or missed its own slot, as in a
     * restart.
     */
    boolean takesExtraSlot(long slot) {
        return needsNextSlot || slot - checkedAt >= intervalMinutes * SlotPhase.MINUTE - LATE_START_MILLIS;
    }

    AddressPolicy policy() {
        return currentPolicy.policy;
    }

    /**
     * A fingerprint of the monitor's rules that is the same on every server, so that a result is judged only by the
     * rules that its request was made for.
     */
    public int rulesVersion() {
        return rules.given().hashCode();
    }
}

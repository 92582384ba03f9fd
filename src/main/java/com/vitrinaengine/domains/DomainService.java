package com.vitrinaengine.domains;

import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.net.Target;
import com.vitrinaengine.monitors.PassiveMonitors;
import com.vitrinaengine.passive.PassiveService;
import com.vitrinaengine.runtime.Loop;
import com.vitrinaengine.runtime.Wakeup;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks domains up at their registries, and evaluates their monitors. */
public final class DomainService implements PassiveService {
    private static final long REST_MILLIS = 1000;

    private final Context context;
    private final RegistryQueue queue;
    private final DomainEvaluator evaluator;
    private final Loop mainLoop;

    public DomainService(Context context) {
        this.context = context;
        Wakeup replyArrived = new Wakeup();
        queue = new RegistryQueue(
                context.database(),
                new Rdap(context.egress()),
                target -> refusal(target) != null,
                replyArrived::signal,
                context.time());
        evaluator = new DomainEvaluator(context.database(), this::refusal, context.alertsQueued(), context.time());
        // Not before the schedule is loaded, since only then are the sites' refusals known.
        mainLoop = new Loop(
                "watching domains",
                replyArrived,
                () -> context.scheduler().gateway().isPresent() && work() ? 0 : REST_MILLIS);
    }

    @Override
    public Loop mainLoop() {
        return mainLoop;
    }

    @Override
    public Duration stalledAfter() {
        return Duration.ofMinutes(2);
    }

    @Override
    public List<Loop> upkeepLoops() {
        return List.of(Loop.every(
                Duration.ofHours(1),
                "forgetting domains",
                () -> context.database()
                        .update(handle -> new DomainTables(handle)
                                .deleteUnused(context.time().now()))));
    }

    @Override
    public boolean idle() {
        return queue.idle();
    }

    /** Returns whether there may be more to do at once. */
    private boolean work() {
        queue.storeReplies(evaluator::evaluateAfterReply);
        if (!context.database().read(handle -> PassiveMonitors.anyChecked(handle, DomainCheck.ID))) {
            return false;
        }
        boolean more = evaluator.evaluateDue();
        queue.askNext();
        return more;
    }

    private @Nullable Fault refusal(Target target) {
        if (context.egress().isOptedOut(target)) {
            return Fault.OPTED_OUT;
        }
        return context.scheduler().isRefusedByRobots(target) ? Fault.HOST_DISALLOWED : null;
    }
}

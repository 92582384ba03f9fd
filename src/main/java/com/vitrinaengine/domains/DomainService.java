package com.vitrinaengine.domains;

import static com.vitrinaengine.text.Words.t;

import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.api.ApiRouter;
import com.vitrinaengine.api.MonitorRoutes;
import com.vitrinaengine.monitors.MonitorWithStatus;
import com.vitrinaengine.passive.PassiveService;
import com.vitrinaengine.results.PassiveMonitors;
import com.vitrinaengine.runtime.Loop;
import com.vitrinaengine.runtime.Wakeup;
import com.vitrinaengine.text.Units;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;
import com.vitrinaengine.web.monitors.KindPanel;
import java.time.Duration;
import java.util.List;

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
        queue = new RegistryQueue(context, replyArrived::signal);
        evaluator = new DomainEvaluator(context);
        // Not before the schedule is loaded, since only then are the sites' refusals known.
        mainLoop = new Loop(
                "watching domains",
                replyArrived,
                () -> context.scheduler().gateway().isPresent() && work() ? 0 : REST_MILLIS);
    }

    @Override
    public String kindId() {
        return DomainCheck.ID;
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
        return List.of(Loop.every(Duration.ofHours(1), "forgetting domains", queue::forgetUnused));
    }

    @Override
    public void register(PageRouter pages, ApiRouter api, MonitorRoutes monitorRoutes) {
        PageRouter.ForRole editor = pages.forRole(Role.EDITOR);
        SiteDomains sites = new SiteDomains(context.queries(), context.monitors());
        editor.post(
                "/monitors/domains",
                request -> request.goTo("/certificates?added="
                        + sites.addMissing(request.actor()).changed()));
        api.forRole(Role.EDITOR).post("/monitors/domains", call -> sites.addMissing(call.actor()));
    }

    @Override
    public KindPanel panel(PageRequest request, MonitorWithStatus monitor) {
        String timeLeft = Units.expiry(monitor.status().latest().expiresAt(), request.now());
        return new KindPanel(
                null, new KindPanel.Figure(t("Expires in"), timeLeft, null), true, t("Next check"), null, "7d");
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
}

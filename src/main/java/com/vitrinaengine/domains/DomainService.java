package com.vitrinaengine.domains;

import static com.vitrinaengine.text.Words.t;

import com.vitrinaengine.api.ApiRouter;
import com.vitrinaengine.api.MonitorRoutes;
import com.vitrinaengine.core.check.Expiry;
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
    private final RegistryPanel registryPanel;
    private final Loop mainLoop;

    public DomainService(Context context) {
        this.context = context;
        Wakeup replyArrived = new Wakeup();
        queue = new RegistryQueue(context, replyArrived::signal);
        evaluator = new DomainEvaluator(context);
        registryPanel = new RegistryPanel(context, new DomainActions(context, evaluator));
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
        new ExpiryPage(context, evaluator).register(pages);
        new SiteDomainRoutes(new SiteDomains(context)).register(pages, api);
        registryPanel.register(pages, api, monitorRoutes);
    }

    @Override
    public KindPanel panel(PageRequest request, MonitorWithStatus monitor) {
        Expiry expiry = monitor.status().currentExpiry();
        String timeLeft = monitor.status().hasOutlivedItsExpiry()
                ? t("Unconfirmed")
                : Units.expiry(
                        expiry == null
                                ? null
                                : expiry.endIn(request.preferences().zone()),
                        request.now());
        KindPanel panel = new KindPanel(
                null, new KindPanel.Figure(t("Expires in"), timeLeft, null), true, t("Next check"), null, "7d");
        return registryPanel.addTo(panel, request, monitor);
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

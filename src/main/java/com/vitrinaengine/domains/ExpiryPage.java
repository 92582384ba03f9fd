package com.vitrinaengine.domains;

import static com.vitrinaengine.text.Words.t;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.state.State;
import com.vitrinaengine.monitors.MonitorSelect;
import com.vitrinaengine.monitors.MonitorWithStatus;
import com.vitrinaengine.monitors.spec.MonitorSpec;
import com.vitrinaengine.monitors.status.StatusRows;
import com.vitrinaengine.passive.PassiveService;
import com.vitrinaengine.store.Page;
import com.vitrinaengine.text.Units;
import com.vitrinaengine.web.Flash;
import com.vitrinaengine.web.Form;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The page that lists certificates and domains by their dates, under the domains that have no date or are down. */
public final class ExpiryPage {
    /** The query parameter that pages through the domains that need attention. */
    public static final String ATTENTION_CURSOR = "attention";

    private static final int ATTENTION_PAGE_SIZE = 20;

    /** Of a workspace's domain monitors, those that are checked and have no date or are down. */
    private static final String NEEDING_ATTENTION = """
            FROM passive_monitors u JOIN monitor_states s ON s.monitor = u.monitor
            WHERE u.kind = :kind AND u.due_at IS NOT NULL AND s.workspace = :workspace AND s.state <> 'blocked'
              AND (s.expires_at IS NULL OR s.state = 'down')""";

    private final PassiveService.Context context;
    private final DomainEvaluator evaluator;

    /** @param takesADate whether the domain is judged by a date that a person gives */
    public record DomainRow(MonitorWithStatus shown, boolean takesADate) {}

    /**
     * @param unchecked how many monitors of each state are left out because they are not being checked
     * @param form the date that was just refused, if any
     * @param formMonitor the id of the monitor that the date was for
     */
    public record View(
            PageRequest request,
            Page<DomainRow> attention,
            Page<MonitorWithStatus> dated,
            Multiset<State> unchecked,
            Form form,
            @Nullable String formMonitor) {}

    ExpiryPage(PassiveService.Context context, DomainEvaluator evaluator) {
        this.context = context;
        this.evaluator = evaluator;
    }

    void register(PageRouter pages) {
        pages.forRole(Role.VIEWER).get("/certificates", request -> show(request, Form.EMPTY, null));
        pages.forRole(Role.EDITOR)
                .submit(
                        "/monitors/{id}/expires-on",
                        this::saveDate,
                        (request, form) -> show(request, form, request.id()));
    }

    private void show(PageRequest request, Form form, @Nullable String formMonitor) {
        long workspace = request.workspace();
        long offset = Math.max(0, Page.position(request.query(ATTENTION_CURSOR), 0));
        request.render(
                "domains/expiry",
                new View(
                        request,
                        context.database().read(handle -> needingAttention(handle, workspace, offset)),
                        context.queries().expiries(workspace, true, false, request.query("cursor")),
                        context.database().read(handle -> unchecked(handle, workspace)),
                        form,
                        formMonitor));
    }

    private String saveDate(PageRequest request) {
        String id = context.queries()
                .get(request.workspace(), request.id())
                .monitor()
                .id();
        if (request.form().value("expires_on").isBlank()) {
            throw new InvalidInput("expires_on", "Give the day on which the domain expires.");
        }
        MonitorSpec spec = context.monitors()
                .edit(request.actor(), id, request.input("expires_on"))
                .monitor()
                .spec();
        evaluator.evaluateAfterChange(spec.url().toString());
        LocalDate day = Objects.requireNonNull(DomainCheck.expiresOn(spec.check()));
        request.flash(Flash.done(t("The date of {0} is now {1}.", spec.name(), Units.day(day))));
        return request.linkTo("/certificates");
    }

    /** Domains that are down come first. */
    private static Page<DomainRow> needingAttention(Handle handle, long workspace, long offset) {
        String order = " ORDER BY CASE WHEN s.state = 'down' THEN 0 ELSE 1 END, s.monitor";
        long total = handle.createQuery("SELECT COUNT(*) " + NEEDING_ATTENTION)
                .bind("kind", DomainCheck.ID)
                .bind("workspace", workspace)
                .mapTo(long.class)
                .one();
        List<MonitorWithStatus> monitors = new MonitorSelect(handle)
                .where("m.serial IN (SELECT u.monitor " + NEEDING_ATTENTION + order + " LIMIT :limit OFFSET :offset)")
                .bind("kind", DomainCheck.ID)
                .bind("workspace", workspace)
                .bind("limit", ATTENTION_PAGE_SIZE)
                .bind("offset", offset)
                .withStatus(order)
                .list();
        Map<String, DomainLookup> lookups =
                new DomainTables(handle).byUrl(Lists.transform(monitors, ExpiryPage::urlOf));
        List<DomainRow> rows = monitors.stream()
                .map(it -> {
                    DomainLookup lookup = lookups.get(urlOf(it));
                    return new DomainRow(
                            it, lookup != null && lookup.registration().takesATypedDate());
                })
                .toList();
        long next = offset + ATTENTION_PAGE_SIZE;
        return new Page<>(rows, total, next < total ? String.valueOf(next) : null);
    }

    private static Multiset<State> unchecked(Handle handle, long workspace) {
        Multiset<State> counts = EnumMultiset.create(State.class);
        handle.select("""
                        SELECT p.shown, COUNT(*) FROM monitor_states s JOIN latest_checks p ON p.monitor = s.monitor
                        WHERE s.workspace = ? AND p.shown IN ('paused', 'blocked')
                          AND (s.expires_at IS NOT NULL OR s.monitor IN (SELECT monitor FROM passive_monitors WHERE kind = ?))
                        GROUP BY p.shown""", workspace, DomainCheck.ID)
                .map((row, context) -> Map.entry(StatusRows.shown(row, "shown"), row.getInt(2)))
                .forEach(it -> counts.add(it.getKey(), it.getValue()));
        return counts;
    }

    private static String urlOf(MonitorWithStatus shown) {
        return shown.monitor().spec().url().toString();
    }
}

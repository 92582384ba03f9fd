package com.vitrinaengine.domains;

import static com.vitrinaengine.text.Words.t;

import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.api.ApiRouter;
import com.vitrinaengine.api.MonitorRoutes;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.state.State;
import com.vitrinaengine.domains.RegistryAnswer.Presence;
import com.vitrinaengine.monitors.Monitor;
import com.vitrinaengine.monitors.MonitorWithStatus;
import com.vitrinaengine.passive.PassiveService;
import com.vitrinaengine.text.Units;
import com.vitrinaengine.web.Flash;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;
import com.vitrinaengine.web.Pages;
import com.vitrinaengine.web.monitors.KindPanel;
import gg.jte.Content;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of a domain's page that says what its registry answered and when it is next asked, and the routes of its buttons. */
public final class RegistryPanel {
    private final PassiveService.Context context;
    private final DomainActions actions;

    /**
     * @param sentences the latest lookup, and what came of it
     * @param waiting what a requested lookup waits for; null if none is requested or under way
     * @param confirm the button that confirms a renewal or a new registration; null if there is none, or it is beside the warning
     */
    public record View(
            PageRequest request,
            String path,
            List<String> sentences,
            @Nullable String waiting,
            boolean mayAsk,
            @Nullable Content confirm,
            boolean takesADate) {}

    public record ConfirmButton(PageRequest request, String action, String label) {}

    RegistryPanel(PassiveService.Context context, DomainActions actions) {
        this.context = context;
        this.actions = actions;
    }

    void register(PageRouter pages, ApiRouter api, MonitorRoutes monitorRoutes) {
        PageRouter.ForRole editor = pages.forRole(Role.EDITOR);
        editor.post(
                "/monitors/{id}/ask-registry",
                request -> {
                    actions.askAgain(request.actor(), request.id());
                    request.flash(Flash.done(t("The registry will be asked again. Its answer will show below.")));
                },
                "/monitors/{id}");
        editor.post(
                "/monitors/{id}/confirm-renewal",
                request -> {
                    actions.confirmRenewal(request.actor(), request.id(), request.query("date"));
                    request.flash(Flash.done(t("The renewal was confirmed.")));
                },
                "/monitors/{id}");
        api.forRole(Role.EDITOR).post("/monitors/{id}/ask-registry", call -> {
            actions.askAgain(call.actor(), call.id());
            return monitorRoutes.document(call, context.queries().get(call.workspace(), call.id()));
        });
        api.forRole(Role.EDITOR).post("/monitors/{id}/confirm-renewal", call -> {
            actions.confirmRenewal(call.actor(), call.id(), null);
            return monitorRoutes.document(call, context.queries().get(call.workspace(), call.id()));
        });
    }

    /** Adds nothing while the registry is not being asked for this monitor. */
    KindPanel addTo(KindPanel panel, PageRequest request, MonitorWithStatus shown) {
        Monitor monitor = shown.monitor();
        Instant now = request.now();
        if (!monitor.isChecked() || shown.status().state(now) == State.BLOCKED) {
            return panel;
        }
        WatchedDomains.Key key = WatchedDomains.Key.of(monitor);
        DomainLookup lookup = context.database().read(handle -> new DomainTables(handle).get(key.url(), now));
        WatchedDomains.Watch watch = context.database().read(handle -> new WatchedDomains(handle).get(key));
        Registration known = lookup.registration();
        RegistryAnswer answer = known.answer();
        String waiting = watch.requested()
                ? waiting(lookup.nextLookupAt(true, now), now)
                : lookup.isUnderWay(now) ? t("The registry is being asked now.") : null;
        boolean unasked = known.equals(Registration.UNASKED);
        boolean hasRegistry = answer == null || answer.presence() != Presence.NO_RDAP;
        String path = "/monitors/" + monitor.id();
        Content confirm = request.mayEdit() ? confirmButton(request, path, known.confirmedBy(watch)) : null;
        boolean warned = !shown.status().monitorState().warnings().open().isEmpty();
        View view = new View(
                request,
                path,
                unasked ? List.of(t("The registry has not been asked yet.")) : sentences(lookup, now),
                waiting,
                request.mayEdit() && hasRegistry && waiting == null,
                warned ? null : confirm,
                request.mayEdit() && !monitor.fromConfig() && known.takesATypedDate());
        return panel.withDetails(Pages.part("domains/registry", view), confirm);
    }

    /** The button names its date, so that a page that was left open confirms nothing that came later. */
    private static @Nullable Content confirmButton(PageRequest request, String path, Registration known) {
        Instant registeredAt = known.registrationToConfirm();
        Instant date = registeredAt != null ? registeredAt : known.dateToConfirm();
        if (date == null) {
            return null;
        }
        String label = registeredAt != null
                ? t("Confirm that it is still yours")
                : t("Confirm that it is paid until {0}", Units.day(day(date)));
        return Pages.part(
                "domains/confirm",
                new ConfirmButton(request, path + "/confirm-renewal?date=" + date.getEpochSecond(), label));
    }

    private static String waiting(Instant earliest, Instant now) {
        return earliest.isAfter(now.plusSeconds(1))
                ? t(
                        "The registry will be asked again in {0}. It is asked about a domain once a minute at most, and not during a pause that it has asked for.",
                        Units.between(now, earliest))
                : t("The registry will be asked again at this workspace's next turn, usually within seconds.");
    }

    private static List<String> sentences(DomainLookup lookup, Instant now) {
        List<String> sentences = new ArrayList<>();
        Phrase failure = lookup.registration().failure();
        if (failure != null) {
            if (lookup.repliedAt() != null) {
                sentences.add(t("The query to the registry failed {0} ago.", Units.between(lookup.repliedAt(), now)));
            }
            sentences.add(t(failure));
        }
        RegistryAnswer answer = lookup.registration().answer();
        if (answer == null) {
            return sentences;
        }
        if (answer.presence() == Presence.NO_RDAP) {
            sentences.add(t("The registry has no RDAP service, so it cannot be asked."));
            return sentences;
        }
        sentences.add(t("The registry last answered {0} ago.", Units.between(answer.at(), now)));
        if (answer.presence() != Presence.REGISTERED) {
            sentences.add(t("It does not know this name."));
        } else if (answer.expiry() != null) {
            sentences.add(t("Its date is {0}.", Units.day(day(answer.expiry()))));
        } else {
            sentences.add(t("It gives no date of its own."));
        }
        if (answer.registrarExpiry() != null) {
            sentences.add(t("The registrar's date is {0}.", Units.day(day(answer.registrarExpiry()))));
        }
        List<String> statuses = new ArrayList<>(answer.holds());
        if (answer.autoRenewed()) {
            statuses.add("auto renew period");
        }
        if (!statuses.isEmpty()) {
            sentences.add(t("Status: {0}.", String.join(", ", statuses)));
        }
        return sentences;
    }

    private static LocalDate day(Instant at) {
        return LocalDate.ofInstant(at, ZoneOffset.UTC);
    }
}

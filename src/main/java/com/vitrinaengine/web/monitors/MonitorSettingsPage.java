package com.vitrinaengine.web.monitors;

import static com.vitrinaengine.text.Words.t;

import com.google.common.collect.Comparators;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.check.CheckKinds;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.core.net.Target;
import com.vitrinaengine.importer.csv.TypedUrl;
import com.vitrinaengine.monitors.Monitor;
import com.vitrinaengine.monitors.MonitorQueries;
import com.vitrinaengine.monitors.Monitors;
import com.vitrinaengine.monitors.spec.MonitorSpec;
import com.vitrinaengine.scheduling.Scheduler;
import com.vitrinaengine.scheduling.slots.RealInterval;
import com.vitrinaengine.text.Units;
import com.vitrinaengine.web.Form;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A monitor's settings, and the buttons that pause, resume and delete it. */
public record MonitorSettingsPage(Monitors monitors, MonitorQueries queries, Scheduler scheduler) {
    /** @param records the DNS records that the latest check found */
    public record MonitorSettingsView(
            PageRequest request,
            Monitor monitor,
            Form form,
            EmptyFields empty,
            List<String> records,
            @Nullable RealInterval realInterval) {
        /** How soon an outage would be announced with the values now in the form; empty if they are invalid. */
        public String howSoon() {
            try {
                Map<String, @Nullable Object> timing = form.pick("interval", "confirm_after");
                timing.replaceAll(empty::toStore);
                MonitorSpec typed = monitor.spec().edit(timing);
                Duration interval = realInterval == null
                        ? typed.interval()
                        : Comparators.max(typed.interval(), realInterval.length());
                return t(
                        "You are told within {0} of an outage's start, or one check later if the site has several addresses or locations.",
                        Units.length(interval.multipliedBy(typed.confirmAfter())));
            } catch (InvalidInput e) {
                return "";
            }
        }
    }

    public void register(PageRouter router) {
        PageRouter.ForRole editor = router.forRole(Role.EDITOR);
        editor.get(
                "/monitors/{id}/settings",
                request -> show(request, storedForm(request).withQuery(request.context())));
        editor.save(
                "/monitors/{id}/settings",
                this::storedForm,
                (request, form) -> edit(request, form, storedForm(request)),
                "/monitors/{id}",
                this::show);
        editor.post("/monitors/{id}/change", request -> edit(request, request.form(), Form.EMPTY), "/monitors/{id}");
        editor.post("/monitors/{id}/delete", this::delete, "/monitors");
    }

    private void edit(PageRequest request, Form form, Form shown) {
        MonitorSpec before = monitor(request).spec();
        Map<String, @Nullable Object> changes = MonitorForm.changes(form, shown, emptyFields(request, before));
        List<Phrase> remarks = List.of();
        if (changes.get("url") != null) {
            TypedUrl typed = form.parse("url", TypedUrl::read);
            Target url = form.parse("url", text -> CheckKinds.parseInPlaceOf(before.url(), typed.url()));
            if (!url.equals(before.url())) {
                MonitorForm.requireNew(request, queries, url);
            }
            changes.put("url", url.toString());
            remarks = typed.remarks();
        }
        MonitorSpec after = monitors.edit(request.actor(), request.id(), Node.of(changes))
                .monitor()
                .spec();
        MonitorAnswers answers = new MonitorAnswers(request, queries);
        if (changes.keySet().equals(Set.of("paused"))) {
            answers.pausedOrResumed(before, after);
        } else {
            answers.edited(before, after);
        }
        answers.remarkOnUrl(remarks);
    }

    private void delete(PageRequest request) {
        MonitorSpec spec = monitor(request).spec();
        monitors.delete(request.actor(), request.id());
        new MonitorAnswers(request, queries).deleted(spec);
    }

    private Form storedForm(PageRequest request) {
        MonitorSpec spec = monitor(request).spec();
        Map<String, @Nullable Object> document = spec.document();
        emptyFields(request, spec).spellOut(spec, document);
        Form form = MonitorForm.showing(document);
        return form.withGroups(MonitorForm.groups(spec.kind(), form));
    }

    private void show(PageRequest request, Form form) {
        Monitor monitor = monitor(request);
        List<String> records = MonitorPages.recordsIn(
                MonitorPages.findingsOfCurrentUrl(monitor, queries.history().results(monitor, null)));
        RealInterval interval = scheduler.realInterval(monitor).orElse(null);
        request.render(
                "monitors/settings",
                new MonitorSettingsView(
                        request, monitor, form, emptyFields(request, monitor.spec()), records, interval));
    }

    private EmptyFields emptyFields(PageRequest request, MonitorSpec spec) {
        return EmptyFields.of(
                spec.kind(), monitors.defaults().of(request.workspace()).defaults());
    }

    private Monitor monitor(PageRequest request) {
        return queries.get(request.workspace(), request.id()).monitor();
    }
}

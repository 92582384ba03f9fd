package com.vitrinaengine.web.monitors;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.check.ActiveKind;
import com.vitrinaengine.check.CheckKind;
import com.vitrinaengine.check.CheckKinds;
import com.vitrinaengine.check.CheckSettings;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.core.net.Target;
import com.vitrinaengine.monitors.MonitorQueries;
import com.vitrinaengine.monitors.Monitors;
import com.vitrinaengine.monitors.spec.MonitorDefaults;
import com.vitrinaengine.monitors.spec.MonitorSpec;
import com.vitrinaengine.web.Form;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Adding a monitor: first a choice of kind, then that kind's form. */
public record NewMonitorPage(Monitors monitors, MonitorQueries queries) {
    private static final String PATH = "/monitors/new";

    /** @param kind null until a kind is chosen */
    public record NewMonitorView(
            PageRequest request, @Nullable CheckKind kind, Form form) {
        /** The kinds to choose from. Kinds that share a title, such as the mail protocols, are offered once. */
        public Collection<CheckKind> offered() {
            return CheckKinds.ALL.stream()
                    .collect(ImmutableMap.toImmutableMap(
                            it -> it.description().title(), it -> it, (first, other) -> first))
                    .values();
        }

        /** The kinds that share the chosen kind's title. */
        public List<CheckKind> variants() {
            String title = kind == null ? null : kind.description().title();
            return CheckKinds.ALL.stream()
                    .filter(it -> it.description().title().equals(title))
                    .toList();
        }
    }

    public void register(PageRouter router) {
        PageRouter.ForRole editor = router.forRole(Role.EDITOR);
        editor.page(PATH, "monitors/newMonitor", request -> {
            CheckKind kind = kind(request.query("type")).orElse(null);
            return new NewMonitorView(request, kind, kind == null ? Form.EMPTY : blank(request, kind));
        });
        editor.post(PATH, request -> {
            CheckKind kind =
                    kind(request.form().value("type")).orElseThrow(() -> new InvalidInput("Choose what to watch."));
            request.submit(
                    () -> add(request, kind),
                    form -> request.render("monitors/newMonitor", new NewMonitorView(request, kind, form)));
        });
    }

    private String add(PageRequest request, CheckKind kind) {
        Form form = request.form();
        Map<String, @Nullable Object> input = MonitorForm.changes(form, blank(request, kind));
        if (kind.addressFields().isEmpty()) {
            input.put("type", kind.id());
        } else {
            Target target = form.parse(
                    "url",
                    typed -> CheckKinds.parse(kind.url(name -> form.value(name).strip())));
            MonitorForm.requireNew(request, queries, target);
            input.put("url", target.toString());
            input.putIfAbsent("name", MonitorSpec.automaticName(target));
        }

        return "/monitors/"
                + monitors.create(request.actor(), Node.of(input)).monitor().id();
    }

    private Form blank(PageRequest request, CheckKind kind) {
        Map<String, @Nullable Object> values = CheckSettings.standard(kind).document();
        values.put("interval", "1m");
        values.putAll(Maps.filterKeys(
                monitors.defaults().of(request.workspace()).defaults().document(),
                key -> key.equals("tags")
                        || (kind instanceof ActiveKind && MonitorDefaults.STARTING_VALUES.contains(key))));
        return MonitorForm.showing(values);
    }

    private static Optional<CheckKind> kind(@Nullable String id) {
        return CheckKinds.ALL.stream().filter(it -> it.id().equals(id)).findAny();
    }
}

package com.vitrinaengine.web.monitors;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.check.ActiveKind;
import com.vitrinaengine.check.CheckKind;
import com.vitrinaengine.check.CheckKinds;
import com.vitrinaengine.check.CheckSettings;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.core.net.Target;
import com.vitrinaengine.importer.csv.TypedUrl;
import com.vitrinaengine.monitors.Monitor;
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
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Adding a monitor: first a choice of kind, then that kind's form. */
public record NewMonitorPage(Monitors monitors, MonitorQueries queries) {
    private static final String PATH = "/monitors/new";

    /** @param kind null until a kind is chosen */
    public record NewMonitorView(
            PageRequest request, @Nullable CheckKind kind, Form form, MonitorDefaults defaults) {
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
            return new NewMonitorView(
                    request, kind, kind == null ? Form.EMPTY : blank(request, kind), defaults(request));
        });
        editor.post(PATH, request -> {
            CheckKind kind =
                    kind(request.form().value("type")).orElseThrow(() -> new InvalidInput("Choose what to watch."));
            request.submit(
                    () -> add(request, kind),
                    form -> request.render(
                            "monitors/newMonitor", new NewMonitorView(request, kind, form, defaults(request))));
        });
    }

    /** Handles the short form that has only a URL, of any kind, and a name. Returns the new monitor's path. */
    public String addByUrl(PageRequest request) {
        return addWithUrl(request, request.form().pick("name"), null);
    }

    private String add(PageRequest request, CheckKind kind) {
        Map<String, @Nullable Object> input =
                MonitorForm.changes(request.form(), blank(request, kind), EmptyFields.of(kind, defaults(request)));
        if (!kind.addressFields().isEmpty()) {
            return addWithUrl(request, input, kind);
        }
        input.put("type", kind.id());
        return create(request, input, kind, List.of());
    }

    private String addWithUrl(PageRequest request, Map<String, @Nullable Object> input, @Nullable CheckKind kind) {
        Form form = request.form();
        TypedUrl typed = form.parse("url", TypedUrl::read);
        UnaryOperator<String> fields =
                name -> name.equals("url") ? typed.url() : form.value(name).strip();
        Target url = form.parse("url", text -> CheckKinds.parse(kind == null ? typed.url() : kind.url(fields)));
        MonitorForm.requireNew(request, queries, url);
        input.put("url", url.toString());
        input.putIfAbsent("name", typed.name().isEmpty() ? MonitorSpec.automaticName(url) : typed.name());
        return create(request, input, kind, typed.remarks());
    }

    private String create(
            PageRequest request, Map<String, @Nullable Object> input, @Nullable CheckKind kind, List<Phrase> remarks) {
        Monitor monitor = monitors.create(request.actor(), Node.of(input)).monitor();
        MonitorAnswers answers = new MonitorAnswers(request, queries);
        answers.added(monitor.spec(), kind);
        answers.remarkOnUrl(remarks);
        answers.warnOfDuplicates(List.of(monitor.spec().url()));
        return "/monitors/" + monitor.id();
    }

    private MonitorDefaults defaults(PageRequest request) {
        return monitors.defaults().of(request.workspace()).defaults();
    }

    private Form blank(PageRequest request, CheckKind kind) {
        Map<String, @Nullable Object> values = CheckSettings.standard(kind).document();
        values.put("interval", "1m");
        values.putAll(Maps.filterKeys(
                defaults(request).document(),
                key -> key.equals("tags")
                        || (kind instanceof ActiveKind && MonitorDefaults.STARTING_VALUES.contains(key))));
        return MonitorForm.showing(values);
    }

    private static Optional<CheckKind> kind(@Nullable String id) {
        return CheckKinds.ALL.stream().filter(it -> it.id().equals(id)).findAny();
    }
}

package com.vitrinaengine.web.statuspages;

import static com.vitrinaengine.text.Words.n;
import static com.vitrinaengine.text.Words.t;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import com.google.common.primitives.Ints;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.alerting.Channels;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Names;
import com.vitrinaengine.core.NotFound;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.definitions.Stored;
import com.vitrinaengine.identity.Identity;
import com.vitrinaengine.monitors.MonitorQueries;
import com.vitrinaengine.monitors.Scope;
import com.vitrinaengine.statuspage.DetectedIncident;
import com.vitrinaengine.statuspage.Logo;
import com.vitrinaengine.statuspage.PublicIncidents;
import com.vitrinaengine.statuspage.Publisher;
import com.vitrinaengine.statuspage.StatusPage;
import com.vitrinaengine.statuspage.StatusPages;
import com.vitrinaengine.statuspage.Subscribers;
import com.vitrinaengine.statuspage.WrittenIncident;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.JsonObject;
import com.vitrinaengine.store.Page;
import com.vitrinaengine.web.Editor;
import com.vitrinaengine.web.FieldGroup;
import com.vitrinaengine.web.Flash;
import com.vitrinaengine.web.Form;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;
import com.vitrinaengine.web.status.PageDocuments;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Managing status pages: their settings, services, logo, incidents and subscribers. */
public record StatusPagePages(
        StatusPages statusPages,
        PublicIncidents publicIncidents,
        Subscribers subscribers,
        Publisher publisher,
        Identity identity,
        MonitorQueries queries,
        Channels channels) {
    private static final String PATH = "/status-pages";
    private static final String PAGE = PATH + "/{id}";
    private static final int OUTAGES_SHOWN = 5;

    public record StatusPagesView(
            PageRequest request, List<Stored<StatusPage>> pages, List<Stored<StatusPage>> archived, String origin) {}

    /**
     * @param labels the names of the monitors that still exist, by id
     * @param shown all of the page's services, including those that it lists by tag
     */
    public record StatusPageView(
            PageRequest request,
            Form form,
            Stored<StatusPage> page,
            String origin,
            boolean hasLogo,
            Map<String, String> labels,

            List<StatusPage.Service> shown,
            List<DetectedIncident> detected,
            List<WrittenIncident> incidents,
            Page<Subscribers.Subscriber> subscribers) {
        public List<StatusPage.Service> services() {
            return page.spec().services().stream()
                    .filter(it -> labels.containsKey(it.monitor()))
                    .toList();
        }
    }

    public void register(PageRouter router) {
        PageRouter.ForRole viewer = router.forRole(Role.VIEWER);
        PageRouter.ForRole editor = router.forRole(Role.EDITOR);

        viewer.page(PATH, "statuspages/statusPages", this::list);
        new Editor<StatusPage>(
                        PATH,
                        "statuspages/statusPageSettings",
                        statusPages,
                        queries,
                        channels,
                        request -> request.preferences().document(),
                        StatusPagePages::filled,
                        (request, page) -> List.of(),
                        (form, stored) -> input(form),
                        (request, page) -> t("The status page “{0}” was saved.", page.title()),
                        page -> t("The status page “{0}” was deleted.", page.title()),
                        PAGE)
                .register(router);
        viewer.get(PAGE, request -> show(request, storedForm(request)));
        viewer.get(PAGE + "/preview", this::preview);
        viewer.get(PAGE + "/preview/<rest>", this::preview);
        viewer.get(PAGE + "/logo", request -> {
            Logo logo = statusPages.logo(page(request)).orElseThrow(() -> new NotFound("logo"));
            request.context().contentType(logo.type()).result(logo.content());
        });
        editor.submit(PAGE + "/logo", this::setLogo, PAGE, this::show);
        editor.submit(PAGE + "/publish", this::publish, PAGE, this::show);
        editor.save(PAGE + "/services", this::storedForm, this::saveServices, PAGE, this::show);
        editor.submit(PAGE + "/subscribers/{subscriber}/delete", this::removeSubscriber, PAGE, this::show);
    }

    private StatusPagesView list(PageRequest request) {
        long workspace = request.workspace();
        return new StatusPagesView(
                request,
                Names.sorted(statusPages.all(workspace), it -> it.spec().title()),
                Names.sorted(statusPages.archived(workspace), it -> it.spec().title()),
                identity.origin());
    }

    private Stored<StatusPage> page(PageRequest request) {
        return statusPages.get(request.workspace(), request.id());
    }

    private void preview(PageRequest request) {
        String base = PATH + "/" + request.id() + "/preview";
        String rest = request.context().pathParamMap().getOrDefault("rest", "");
        PageDocuments.preview(request.context(), statusPages, publisher, page(request), base, rest);
    }

    private void setLogo(PageRequest request) {
        String title = page(request).spec().title();
        Logo logo = request.uploadedLogo();
        statusPages.setLogo(request.actor(), request.id(), logo);
        request.flash(Flash.done(
                logo == null ? t("The logo of “{0}” was removed.", title) : t("The logo of “{0}” was saved.", title)));
    }

    private void publish(PageRequest request) {
        StatusPage page = statusPages
                .edit(request.actor(), request.id(), request.input("published"))
                .spec();
        request.flash(Flash.done(
                page.published()
                        ? t("The status page “{0}” is now published.", page.title())
                        : t("The status page “{0}” is no longer published.", page.title())));
    }

    private void saveServices(PageRequest request, Form form) {
        Stored<StatusPage> saved =
                statusPages.edit(request.actor(), request.id(), page -> services(request, form, page));
        String shown = n(statusPages.services(saved).size(), "{0} service", "{0} services");
        request.flash(Flash.done(t(
                "The services of “{0}” were saved. It shows {1}.", saved.spec().title(), shown)));
    }

    private void removeSubscriber(PageRequest request) {
        String email = subscribers.remove(
                request.actor(), request.id(), request.context().pathParam("subscriber"));
        request.flash(Flash.done(t("{0} was unsubscribed.", email)));
    }

    /** The form of the table of services, with the stored values. */
    private Form storedForm(PageRequest request) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        List<StatusPage.Service> services = page(request).spec().services();
        for (int i = 0; i < services.size(); i++) {
            StatusPage.Service it = services.get(i);
            values.put("place:" + it.monitor(), (i + 1) * 10);
            values.put("name:" + it.monitor(), it.name());
            values.put("group:" + it.monitor(), it.group());
        }
        FieldGroup order = new FieldGroup(
                FieldGroup.named("place:"),
                false,
                changed -> new InvalidInput(
                        "Nothing was saved, because someone changed the order of the services while this form was open. Save again to replace it with the order that this form shows."));
        return Form.showing(values).withGroups(List.of(order));
    }

    private void show(PageRequest request, Form form) {
        Stored<StatusPage> page = page(request);
        request.render(
                "statuspages/statusPage",
                new StatusPageView(
                        request,
                        form.orElse(storedForm(request)),
                        page,
                        identity.origin(),
                        statusPages.logo(page).isPresent(),
                        queries.namesById(request.workspace(), page.spec().monitorIds()),
                        statusPages.services(page),
                        publicIncidents.detected(page).stream()
                                .limit(OUTAGES_SHOWN)
                                .toList(),
                        publicIncidents.of(page),
                        subscribers.list(page, request.query("cursor"))));
    }

    /** The rows as they were edited, and then the monitors and tags that are added. A row that the form lacks stays. */
    private Node services(PageRequest request, Form form, StatusPage page) {
        List<Map<String, @Nullable Object>> services = page.services().stream()
                .filter(it -> !form.isTicked("remove:" + it.monitor()))
                .sorted(Comparator.comparing(it -> requireNonNullElse(
                        Ints.tryParse(form.value("place:" + it.monitor()).strip()), Integer.MAX_VALUE)))
                .map(it -> editedRow(form, it.monitor()))
                .collect(Collectors.toCollection(ArrayList::new));
        form.monitors("monitors").forEach(monitor -> services.add(Json.object("monitor", monitor)));
        List<String> tags = form.lines("add_tags").stream().limit(100).toList();
        if (!tags.isEmpty()) {
            queries.find(request.workspace(), new Scope(List.of(), tags), StatusPage.MAX_SERVICES + 1).stream()
                    .map(it -> it.monitor().id())
                    .filter(id -> !page.monitorIds().contains(id))
                    .forEach(id -> services.add(Json.object("monitor", id)));
        }
        return Node.of(Map.of("services", services));
    }

    private static Map<String, @Nullable Object> editedRow(Form form, String monitor) {
        String name = form.parseIfGiven("name:" + monitor, Fields::name);
        String group = Strings.emptyToNull(form.value("group:" + monitor).strip());
        return name == null
                ? Json.object("monitor", monitor)
                : Json.object("monitor", monitor, "name", name, "group", group);
    }

    private static Map<String, @Nullable Object> filled(StatusPage page, Map<String, String> labels) {
        return new JsonObject().withAll(page.document()).with("locked", page.passwordHash() != null);
    }

    private static Map<String, @Nullable Object> input(Form form) {
        Map<String, @Nullable Object> input = form.pick(
                "slug",
                "title",
                "language",
                "time_zone",
                "banner",
                "domain",
                "mail_channel",
                "accent",
                "home_url",
                "footer");
        input.putAll(Json.object("tags", form.lines("tags"), "frame_origins", form.words("frame_origins")));
        form.requireNotBothTypedAndRemoved("password", "unlock");
        if (form.isTicked("unlock") || !form.value("password").isEmpty()) {
            input.put("password", form.isTicked("unlock") ? null : form.value("password"));
        }
        return input;
    }
}

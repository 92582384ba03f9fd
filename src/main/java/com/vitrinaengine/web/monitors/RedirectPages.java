package com.vitrinaengine.web.monitors;

import static com.vitrinaengine.text.Words.t;
import static java.util.Objects.requireNonNull;

import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.config.ConfigWriter;
import com.vitrinaengine.core.input.Choices;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.monitors.Bulk;
import com.vitrinaengine.monitors.Monitor;
import com.vitrinaengine.monitors.MonitorQueries;
import com.vitrinaengine.monitors.Redirects;
import com.vitrinaengine.monitors.spec.MonitorSpec;
import com.vitrinaengine.monitors.spec.RedirectChoice;
import com.vitrinaengine.web.Form;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The monitors whose URLs redirect, and the choice for each: watch the target, watch both, or expect the redirect. */
public record RedirectPages(Redirects redirects, MonitorQueries queries) {
    /** Followed by a monitor's id, this names the monitor's tick box. */
    public static final String TICK = "settle-";

    /** @param inApp the redirects of monitors that can be edited here, unlike those of the config file */
    public record RedirectsView(
            PageRequest request, Form form, List<Redirects.Redirect> inApp, List<Redirects.Redirect> inConfig) {}

    /** The lines to put in the config file for one choice about a redirect. */
    public record ConfigChange(String title, String lines) {}

    public static List<ConfigChange> configChanges(Redirects.Redirect redirect) {
        MonitorSpec spec = redirect.monitor().spec();
        WebUrl target = redirect.target().orElse(null);
        List<ConfigChange> changes = new ArrayList<>();
        if (target != null && RedirectChoice.MOVE.suits(spec, target)) {
            changes.add(new ConfigChange(
                    t("To watch the target instead, set:"),
                    ConfigWriter.lines(RedirectChoice.MOVE.changes(spec, target))));
            changes.add(new ConfigChange(
                    t("To watch both, also add:"), ConfigWriter.item(RedirectChoice.leftBehind(spec, target))));
        }
        if (target != null) {
            changes.add(new ConfigChange(
                    t("To only expect the redirect, set:"),
                    ConfigWriter.lines(RedirectChoice.EXPECT.changes(spec, target))));
        }
        return changes;
    }

    public void register(PageRouter router) {
        PageRouter.ForRole viewer = router.forRole(Role.VIEWER);
        PageRouter.ForRole editor = router.forRole(Role.EDITOR);
        viewer.get("/redirects", request -> show(request, request.form()));
        editor.submit("/redirects", this::applyChoice, this::show);
        editor.post("/monitors/{id}/redirect", request -> {
            Monitor monitor = queries.get(request.workspace(), request.id()).monitor();
            applyChoice(request);
            request.goTo("/monitors/" + monitor.id());
        });
    }

    /** Returns the path of the list of redirects, with the counts to report there. */
    private String applyChoice(PageRequest request) {
        Form form = request.form();
        RedirectChoice choice = form.parse("redirect", word -> Choices.oneOf(RedirectChoice.class, word));
        Bulk.Done done = redirects.applyChoice(request.actor(), choice, form.startingWith(TICK));
        return "/redirects?done=" + done.changed() + "&skipped=" + done.skipped();
    }

    private void show(PageRequest request, Form form) {
        Map<Boolean, List<Redirects.Redirect>> fromConfig = redirects.list(request.workspace()).stream()
                .collect(Collectors.partitioningBy(it -> it.monitor().fromConfig()));
        List<Redirects.Redirect> inApp = requireNonNull(fromConfig.get(false));
        request.render(
                "monitors/redirects", new RedirectsView(request, form, inApp, requireNonNull(fromConfig.get(true))));
    }
}

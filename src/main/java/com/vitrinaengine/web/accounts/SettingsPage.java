package com.vitrinaengine.web.accounts;

import static com.vitrinaengine.text.Words.t;

import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.accounts.Workspaces;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.monitors.WorkspaceDefaults;
import com.vitrinaengine.monitors.spec.MonitorDefaults;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.web.Flash;
import com.vitrinaengine.web.Form;
import com.vitrinaengine.web.IgnoredWarningBoxes;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The workspace's name, language, time zone and defaults for monitors. */
public record SettingsPage(Workspaces workspaces, WorkspaceDefaults defaults) {
    public record WorkspaceSettingsView(PageRequest request, Form form, boolean defaultsFromConfig) {}

    public void register(PageRouter router) {
        PageRouter.ForRole viewer = router.forRole(Role.VIEWER);
        PageRouter.ForRole editor = router.forRole(Role.EDITOR);
        viewer.get("/settings", request -> show(request, storedForm(request)));
        editor.save("/settings", this::storedForm, this::save, "/settings", this::show);
    }

    private void save(PageRequest request, Form form) {
        Form before = storedForm(request);
        Map<String, @Nullable Object> rules = form.pick(MonitorDefaults.KEYS.toArray(String[]::new));
        rules.keySet().removeIf(name -> form.isUnchanged(name, before));
        rules.replaceAll((name, value) ->
                MonitorDefaults.RULES.contains(name) || name.endsWith("tags") ? form.lines(name) : value);
        IgnoredWarningBoxes.addChange(form, before, rules);
        // Checked first, so that invalid input changes neither the workspace nor its defaults.
        defaults.of(request.workspace()).defaults().edit(Node.of(rules));
        if (request.actor().administrator()) {
            workspaces.edit(
                    request.actor(),
                    request.currentWorkspace().id(),
                    Node.of(form.pick("name", "language", "time_zone")));
        } else {
            workspaces.prefer(request.actor(), Node.of(form.pick("language", "time_zone")));
        }
        if (!rules.isEmpty()) {
            defaults.edit(request.actor(), Node.of(rules));
        }
        String name =
                workspaces.get(request.actor(), request.currentWorkspace().id()).name();
        request.flash(Flash.done(t("The settings of the workspace “{0}” were saved.", name)));
    }

    private Form storedForm(PageRequest request) {
        Map<String, @Nullable Object> values = request.currentWorkspace().document();
        MonitorDefaults.KEYS.forEach(key -> values.put(key, null));
        values.putAll(Json.object("verify_tls", true, "ignore_case", false));
        values.putAll(defaults.of(request.workspace()).defaults().document());
        IgnoredWarningBoxes.addTo(values);
        return Form.showing(Form.withLines(values, MonitorDefaults.RULES.toArray(String[]::new)));
    }

    private void show(PageRequest request, Form form) {
        request.render(
                "accounts/workspaceSettings",
                new WorkspaceSettingsView(
                        request, form, defaults.of(request.workspace()).fromConfig()));
    }
}

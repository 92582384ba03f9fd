package com.vitrinaengine.web.accounts;

import static com.vitrinaengine.text.Words.t;

import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.accounts.Sessions;
import com.vitrinaengine.accounts.Workspace;
import com.vitrinaengine.accounts.Workspaces;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.core.state.State;
import com.vitrinaengine.monitors.MonitorQueries;
import com.vitrinaengine.monitors.MonitorWithStatus;
import com.vitrinaengine.web.Flash;
import com.vitrinaengine.web.Form;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;
import com.vitrinaengine.web.TabWorkspace;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The overview of a user's workspaces, switching between them, and managing them. */
public record WorkspacePages(Sessions sessions, Workspaces workspaces, MonitorQueries queries) {
    public record WorkspacesView(
            PageRequest request,
            Form form,
            Map<Long, Multiset<State>> counts,
            Multiset<Long> warned,
            List<MonitorWithStatus> trouble) {
        public String workspaceOf(MonitorWithStatus monitorWithStatus) {
            return request.accessibleWorkspace(monitorWithStatus.monitor().workspace())
                    .orElseThrow()
                    .name();
        }
    }

    public record WorkspaceView(PageRequest request, Form form, Workspace workspace) {}

    public void register(PageRouter router) {
        PageRouter.ForRole viewer = router.forRole(Role.VIEWER);
        PageRouter.ForRole instanceAdmin = router.forRole(Role.INSTANCE_ADMIN);
        viewer.get("/workspaces", request -> overview(request, request.form()));
        viewer.post("/workspaces/{id}/enter", this::enter);
        instanceAdmin.submit("/workspaces", this::create, this::overview);
        instanceAdmin.edit("/workspaces/{id}", this::storedForm, this::save, "/workspaces", this::settings);
        instanceAdmin.post("/workspaces/{id}/delete", this::delete, "/workspaces");
    }

    private Form storedForm(PageRequest request) {
        return Form.showing(workspaces.get(request.actor(), request.id()).document());
    }

    private static Node input(Form form) {
        Map<String, @Nullable Object> input = form.pick("name", "quota", "resolver");
        input.put("networks", form.words("networks"));
        return Node.of(input);
    }

    private void overview(PageRequest request, Form form) {
        List<Long> serials = Lists.transform(request.workspaces(), Workspace::serial);
        Map<Long, Multiset<State>> counts = queries.counts().byState(serials);
        List<MonitorWithStatus> trouble = queries.counts().inTrouble(serials);
        Multiset<Long> warned = queries.counts().warnedByWorkspace(List.copyOf(counts.keySet()));
        request.render("accounts/workspaces", new WorkspacesView(request, form, counts, warned, trouble));
    }

    private void settings(PageRequest request, Form form) {
        request.render(
                "accounts/workspace", new WorkspaceView(request, form, workspaces.get(request.actor(), request.id())));
    }

    private void enter(PageRequest request) {
        Workspace workspace = workspaces.get(request.actor(), request.id());
        request.goTo(TabWorkspace.enter(request, sessions, workspace, "/"));
        request.flash(Flash.done(t("You are now in the workspace “{0}”.", workspace.name())));
    }

    private String create(PageRequest request) {
        Workspace workspace = workspaces.create(request.actor(), input(request.form()));
        request.flash(Flash.done(t("The workspace “{0}” was added, and you are now in it.", workspace.name())));
        return TabWorkspace.enter(request, sessions, workspace, "/");
    }

    private void save(PageRequest request, Form form) {
        Workspace workspace = workspaces.edit(request.actor(), request.id(), input(form));
        request.flash(Flash.done(t("The settings of the workspace “{0}” were saved.", workspace.name())));
    }

    private void delete(PageRequest request) {
        Workspace workspace = workspaces.get(request.actor(), request.id());
        workspaces.delete(request.actor(), request.id());
        request.flash(Flash.done(t("The workspace “{0}” was deleted.", workspace.name())));
    }
}

package com.vitrinaengine.web.accounts;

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
import com.vitrinaengine.web.Form;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The overview of a user's workspaces, switching between them, and managing them. */
public record WorkspacePages(Sessions sessions, Workspaces workspaces, MonitorQueries queries) {
    public record WorkspacesView(
            PageRequest request, Form form, Map<Long, Multiset<State>> counts, List<MonitorWithStatus> trouble) {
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
        viewer.post(
                "/workspaces/{id}/enter",
                request -> sessions.enter(request.session(), workspaces.get(request.actor(), request.id())),
                "/");
        instanceAdmin.submit(
                "/workspaces",
                request -> sessions.enter(request.session(), workspaces.create(request.actor(), input(request.form()))),
                "/",
                this::overview);
        instanceAdmin.edit(
                "/workspaces/{id}",
                this::storedForm,
                (request, form) -> workspaces.edit(request.actor(), request.id(), input(form)),
                "/workspaces",
                this::settings);
        instanceAdmin.post(
                "/workspaces/{id}/delete", request -> workspaces.delete(request.actor(), request.id()), "/workspaces");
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
        request.render("accounts/workspaces", new WorkspacesView(request, form, counts, trouble));
    }

    private void settings(PageRequest request, Form form) {
        request.render(
                "accounts/workspace", new WorkspaceView(request, form, workspaces.get(request.actor(), request.id())));
    }
}

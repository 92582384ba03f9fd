package com.vitrinaengine.web;

import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.vitrinaengine.accounts.People;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.accounts.Workspace;
import com.vitrinaengine.accounts.Workspaces;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.core.state.State;
import com.vitrinaengine.monitors.Catalogue;
import com.vitrinaengine.monitors.Watched;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The view across all of someone's workspaces, moving between them, and managing them. */
public record WorkspacePages(People people, Catalogue catalogue) {
    public record Overview(Visit visit, Form form, Map<Long, Multiset<State>> counts, List<Watched> trouble) {
        public String workspaceOf(Watched watched) {
            return visit.mayEnter(watched.monitor().workspace()).orElseThrow().name();
        }
    }

    public record Settings(Visit visit, Form form, Workspace workspace) {}

    void register(Gate gate) {
        Workspaces workspaces = people.workspaces();
        gate.get("/workspaces", Role.VIEWER, visit -> overview(visit, visit.form()));
        gate.post(
                "/workspaces/{id}/enter",
                Role.VIEWER,
                visit -> people.sessions().enter(visit.session(), workspaces.get(visit.actor(), visit.id())),
                "/");
        gate.post(
                "/workspaces",
                Role.INSTANCE_ADMIN,
                visit -> visit.submit(
                        () -> {
                            people.sessions()
                                    .enter(visit.session(), workspaces.create(visit.actor(), input(visit.form())));
                            return "/";
                        },
                        form -> overview(visit, form)));
        gate.get(
                "/workspaces/{id}",
                Role.INSTANCE_ADMIN,
                visit -> settings(
                        visit,
                        Form.showing(workspaces.get(visit.actor(), visit.id()).document())));
        gate.post(
                "/workspaces/{id}",
                Role.INSTANCE_ADMIN,
                visit -> visit.submit(
                        () -> {
                            workspaces.edit(visit.actor(), visit.id(), input(visit.form()));
                            return "/workspaces";
                        },
                        form -> settings(visit, form)));
        gate.post(
                "/workspaces/{id}/delete",
                Role.INSTANCE_ADMIN,
                visit -> workspaces.delete(visit.actor(), visit.id()),
                "/workspaces");
    }

    private static Node input(Form form) {
        Map<String, @Nullable Object> input = form.pick("name", "quota");
        input.put("networks", form.words("networks"));
        return Node.of(input);
    }

    private void overview(Visit visit, Form form) {
        List<Long> serials = Lists.transform(visit.workspaces(), Workspace::serial);
        visit.render(
                "workspaces", new Overview(visit, form, catalogue.countByState(serials), catalogue.inTrouble(serials)));
    }

    private void settings(Visit visit, Form form) {
        visit.render("workspace", new Settings(visit, form, people.workspaces().get(visit.actor(), visit.id())));
    }
}

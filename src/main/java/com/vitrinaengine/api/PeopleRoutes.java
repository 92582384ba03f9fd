package com.vitrinaengine.api;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Administration;
import com.vitrinaengine.accounts.Audit;
import com.vitrinaengine.accounts.InstanceSettings;
import com.vitrinaengine.accounts.Invitations;
import com.vitrinaengine.accounts.Members;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.accounts.Tokens;
import com.vitrinaengine.accounts.Workspace;
import com.vitrinaengine.accounts.Workspaces;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.state.State;
import com.vitrinaengine.identity.Identity;
import com.vitrinaengine.monitors.MonitorQueries;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The routes of workspaces, accounts, members, invitations, tokens and the audit log. */
public record PeopleRoutes(
        Administration administration,
        InstanceSettings instanceSettings,
        Workspaces workspaces,
        Members members,
        Invitations invitations,
        Tokens tokens,
        Audit audit,
        MonitorQueries queries,
        Identity identity) {
    public void register(ApiRouter router) {
        ApiRouter.ForRole viewer = router.forRole(Role.VIEWER);
        ApiRouter.ForRole editor = router.forRole(Role.EDITOR);
        ApiRouter.ForRole administrator = router.forRole(Role.INSTANCE_ADMIN);
        viewer.get(
                "/preferences", call -> workspaces.preferences(call.workspace()).document());
        editor.patch(
                "/preferences",
                call -> workspaces.prefer(call.actor(), call.body()).document());
        administrator.get("/workspaces", call -> {
            List<Workspace> all = workspaces.of(call.actor()).stream()
                    .sorted(Comparator.comparingLong(Workspace::serial))
                    .toList();
            Map<Long, Multiset<State>> counts = queries.counts().byState(Lists.transform(all, Workspace::serial));
            return call.pageOf(all, Workspace::serial)
                    .map(workspace -> document(workspace, requireNonNull(counts.get(workspace.serial()))));
        });
        administrator.post("/workspaces", call -> call.created(document(workspaces.create(call.actor(), call.body()))));
        administrator.get("/workspaces/{id}", call -> document(workspaces.get(call.actor(), call.id())));
        administrator.patch(
                "/workspaces/{id}", call -> document(workspaces.edit(call.actor(), call.id(), call.body())));
        administrator.delete("/workspaces/{id}", call -> workspaces.delete(call.actor(), call.id()));
        administrator.get("/instance", call -> instanceSettings.document());
        administrator.patch("/instance", call -> instanceSettings.edit(call.actor(), call.body()));
        administrator.get("/accounts", call -> administration.list(call.query("q"), call.cursor()));
        administrator.get("/accounts/{id}", call -> administration.get(call.id()));
        administrator.patch("/accounts/{id}", call -> administration.edit(call.actor(), call.id(), call.body()));
        administrator.post(
                "/accounts/{id}/reset-link",
                call -> new Documents.Link(identity.origin() + administration.makeResetLink(call.actor(), call.id())));

        registerTeam(router.forRole(Role.ADMIN), "", ApiCall::actor);
        registerTeam(administrator, "/workspaces/{workspace}", call -> {
            Workspace named = workspaces.get(call.actor(), call.path("workspace"));
            return call.actor().in(named.serial());
        });
    }

    /** The same routes serve an admin's own workspace, and any workspace for an instance administrator. */
    private void registerTeam(ApiRouter.ForRole admin, String prefix, Function<ApiCall, Actor> actor) {
        admin.get(prefix + "/tokens", call -> call.pageOf(tokens.list(actor.apply(call)), Tokens.Token::serial));
        admin.post(prefix + "/tokens", call -> {
            Tokens.Created created = tokens.create(actor.apply(call), call.body());
            return call.created(created.token(), Map.of("token", created.secret()));
        });
        admin.post(prefix + "/tokens/{id}/take-over", call -> tokens.takeOver(actor.apply(call), call.id()));
        admin.delete(prefix + "/tokens/{id}", call -> tokens.revoke(actor.apply(call), call.id()));
        admin.get(
                prefix + "/members",
                call -> call.pageOf(members.list(actor.apply(call).workspace()), Members.Member::serial));
        admin.patch(prefix + "/members/{id}", call -> members.setRole(actor.apply(call), call.id(), call.body()));
        admin.delete(prefix + "/members/{id}", call -> members.remove(actor.apply(call), call.id(), Set.of()));
        admin.get(
                prefix + "/invitations",
                call -> call.pageOf(invitations.list(actor.apply(call).workspace()), Invitations.Invitation::serial));
        admin.post(prefix + "/invitations", call -> {
            Invitations.Created created = invitations.create(actor.apply(call), call.body());
            return call.created(created.invitation(), Map.of("link", identity.origin() + created.path()));
        });
        admin.delete(prefix + "/invitations/{id}", call -> invitations.revoke(actor.apply(call), call.id()));
        admin.get(prefix + "/audit", call -> audit.list(actor.apply(call).workspace(), call.cursor()));
    }

    private Documents.Workspace document(Workspace workspace) {
        return document(workspace, queries.counts().byState(workspace.serial()));
    }

    private static Documents.Workspace document(Workspace workspace, Multiset<State> counts) {
        return new Documents.Workspace(
                workspace.document(),
                counts.entrySet().stream()
                        .collect(Collectors.toMap(
                                count -> Text.code(requireNonNull(count.getElement())), Multiset.Entry::getCount)));
    }
}

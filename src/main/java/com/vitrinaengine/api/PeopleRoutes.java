package com.vitrinaengine.api;

import static com.vitrinaengine.accounts.Role.ADMIN;
import static com.vitrinaengine.accounts.Role.INSTANCE_ADMIN;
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
        router.get(
                "/preferences",
                Role.VIEWER,
                call -> call.ok(workspaces.preferences(call.workspace()).document()));
        router.patch(
                "/preferences",
                Role.EDITOR,
                call -> call.ok(workspaces.prefer(call.actor(), call.body()).document()));
        router.get("/workspaces", INSTANCE_ADMIN, call -> {
            List<Workspace> all = workspaces.of(call.actor()).stream()
                    .sorted(Comparator.comparingLong(Workspace::serial))
                    .toList();
            Map<Long, Multiset<State>> counts = queries.counts().byState(Lists.transform(all, Workspace::serial));
            call.pageOf(
                    all,
                    Workspace::serial,
                    workspace -> document(workspace, requireNonNull(counts.get(workspace.serial()))));
        });
        router.post(
                "/workspaces",
                INSTANCE_ADMIN,
                call -> call.created(document(workspaces.create(call.actor(), call.body()))));
        router.get(
                "/workspaces/{id}", INSTANCE_ADMIN, call -> call.ok(document(workspaces.get(call.actor(), call.id()))));
        router.patch(
                "/workspaces/{id}",
                INSTANCE_ADMIN,
                call -> call.ok(document(workspaces.edit(call.actor(), call.id(), call.body()))));
        router.delete("/workspaces/{id}", INSTANCE_ADMIN, call -> workspaces.delete(call.actor(), call.id()));
        router.get("/instance", INSTANCE_ADMIN, call -> call.ok(instanceSettings.document()));
        router.patch("/instance", INSTANCE_ADMIN, call -> call.ok(instanceSettings.edit(call.actor(), call.body())));
        router.get(
                "/accounts",
                INSTANCE_ADMIN,
                call -> call.page(administration.list(call.query("q"), call.query("cursor")), account -> account));
        router.get("/accounts/{id}", INSTANCE_ADMIN, call -> call.ok(administration.get(call.id())));
        router.patch(
                "/accounts/{id}",
                INSTANCE_ADMIN,
                call -> call.ok(administration.edit(call.actor(), call.id(), call.body())));
        router.post(
                "/accounts/{id}/reset-link",
                INSTANCE_ADMIN,
                call -> call.ok(
                        new Documents.Link(identity.origin() + administration.makeResetLink(call.actor(), call.id()))));

        within(router, "", ADMIN, ApiCall::actor);
        within(
                router,
                "/workspaces/{workspace}",
                INSTANCE_ADMIN,
                call -> call.actor()
                        .in(workspaces
                                .get(call.actor(), call.context().pathParam("workspace"))
                                .serial()));
    }

    /** The same routes serve an admin's own workspace, and any workspace for an instance administrator. */
    private void within(ApiRouter router, String prefix, Role role, Function<ApiCall, Actor> as) {
        router.get(
                prefix + "/tokens",
                role,
                call -> call.pageOf(tokens.list(as.apply(call)), Tokens.Token::serial, token -> token));
        router.post(prefix + "/tokens", role, call -> {
            Tokens.Created created = tokens.create(as.apply(call), call.body());
            call.created(created.token(), Map.of("token", created.secret()));
        });
        router.post(
                prefix + "/tokens/{id}/take-over", role, call -> call.ok(tokens.takeOver(as.apply(call), call.id())));
        router.delete(prefix + "/tokens/{id}", role, call -> tokens.revoke(as.apply(call), call.id()));
        router.get(
                prefix + "/members",
                role,
                call -> call.pageOf(
                        members.list(as.apply(call).workspace()), Members.Member::serial, member -> member));
        router.patch(
                prefix + "/members/{id}",
                role,
                call -> call.ok(members.setRole(as.apply(call), call.id(), call.body())));
        router.delete(prefix + "/members/{id}", role, call -> members.remove(as.apply(call), call.id(), Set.of()));
        router.get(
                prefix + "/invitations",
                role,
                call -> call.pageOf(
                        invitations.list(as.apply(call).workspace()),
                        Invitations.Invitation::serial,
                        invitation -> invitation));
        router.post(prefix + "/invitations", role, call -> {
            Invitations.Created created = invitations.create(as.apply(call), call.body());
            call.created(created.invitation(), Map.of("link", identity.origin() + created.path()));
        });
        router.delete(prefix + "/invitations/{id}", role, call -> invitations.revoke(as.apply(call), call.id()));
        router.get(
                prefix + "/audit",
                role,
                call -> call.page(audit.list(as.apply(call).workspace(), call.query("cursor")), entry -> entry));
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

package com.vitrinaengine.web.accounts;

import com.vitrinaengine.accounts.Audit;
import com.vitrinaengine.accounts.Invitations;
import com.vitrinaengine.accounts.Members;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.accounts.Tokens;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.identity.Identity;
import com.vitrinaengine.store.Page;
import com.vitrinaengine.web.Form;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A workspace's members, tokens and audit log. */
public record TeamPages(Members members, Invitations invitations, Tokens tokens, Audit audit, Identity identity) {
    /** Followed by a token's id, this names the tick box that takes the token over. */
    public static final String TAKE_OVER = "take:";

    /** @param link the link of an invitation that was just made */
    public record MembersView(
            PageRequest request,
            Form form,
            List<Members.Member> members,
            List<Invitations.Invitation> invitations,
            @Nullable String link) {}

    public record TokensView(
            PageRequest request, Form form, List<Tokens.Token> tokens, Tokens.@Nullable Created created) {}

    public record RemovalView(PageRequest request, Members.Removal removal) {}

    public record AuditView(PageRequest request, Page<Audit.AuditEntry> entries) {}

    public void register(PageRouter router) {
        router.get("/members", Role.ADMIN, request -> members(request, request.form(), null));
        router.post(
                "/members",
                Role.ADMIN,
                request -> request.submitAndShow(
                        () -> invitations.create(
                                request.actor(), Node.of(request.form().pick("email", "role"))),
                        (form, created) -> members(request, form, created)));
        router.post(
                "/members/{id}/role",
                Role.ADMIN,
                request -> members.setRole(
                        request.actor(), request.id(), Node.of(request.form().pick("role"))),
                "/members");
        router.page(
                "/members/{id}/remove",
                Role.ADMIN,
                "accounts/removal",
                request -> new RemovalView(request, members.removal(request.actor(), request.id())));
        router.post(
                "/members/{id}/remove",
                Role.ADMIN,
                request -> members.remove(
                        request.actor(), request.id(), request.form().ticked(TAKE_OVER)),
                "/members");
        router.post(
                "/invitations/{id}/revoke",
                Role.ADMIN,
                request -> invitations.revoke(request.actor(), request.id()),
                "/members");
        router.post(
                "/tokens/{id}/take-over",
                Role.ADMIN,
                request -> tokens.takeOver(request.actor(), request.id()),
                "/tokens");
        router.get("/tokens", Role.VIEWER, request -> tokens(request, request.form(), null));
        router.post(
                "/tokens",
                Role.VIEWER,
                request -> request.submitAndShow(
                        () -> tokens.create(
                                request.actor(), Node.of(request.form().pick("name", "role"))),
                        (form, created) -> tokens(request, form, created)));
        router.post(
                "/tokens/{id}/revoke", Role.VIEWER, request -> tokens.revoke(request.actor(), request.id()), "/tokens");
        router.page(
                "/audit",
                Role.ADMIN,
                "accounts/audit",
                request -> new AuditView(request, audit.list(request.workspace(), request.query("cursor"))));
    }

    private void members(PageRequest request, Form form, Invitations.@Nullable Created created) {
        request.render(
                "accounts/members",
                new MembersView(
                        request,
                        form,
                        members.list(request.workspace()),
                        invitations.list(request.workspace()),
                        created == null ? null : identity.origin() + created.path()));
    }

    private void tokens(PageRequest request, Form form, Tokens.@Nullable Created created) {
        request.render("accounts/tokens", new TokensView(request, form, tokens.list(request.actor()), created));
    }
}

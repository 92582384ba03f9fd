package com.vitrinaengine.web.accounts;

import com.vitrinaengine.accounts.Audit;
import com.vitrinaengine.accounts.Invitations;
import com.vitrinaengine.accounts.Members;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.accounts.Tokens;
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
        PageRouter.ForRole viewer = router.forRole(Role.VIEWER);
        PageRouter.ForRole admin = router.forRole(Role.ADMIN);
        admin.formWithResult(
                "/members",
                request -> invitations.create(request.actor(), request.input("email", "role")),
                this::members);
        admin.post(
                "/members/{id}/role",
                request -> members.setRole(request.actor(), request.id(), request.input("role")),
                "/members");
        admin.page(
                "/members/{id}/remove",
                "accounts/removal",
                request -> new RemovalView(request, members.removal(request.actor(), request.id())));
        admin.post(
                "/members/{id}/remove",
                request -> members.remove(
                        request.actor(), request.id(), request.form().ticked(TAKE_OVER)),
                "/members");
        admin.post(
                "/invitations/{id}/revoke", request -> invitations.revoke(request.actor(), request.id()), "/members");
        admin.post("/tokens/{id}/take-over", request -> tokens.takeOver(request.actor(), request.id()), "/tokens");
        viewer.formWithResult(
                "/tokens", request -> tokens.create(request.actor(), request.input("name", "role")), this::tokens);
        viewer.post("/tokens/{id}/revoke", request -> tokens.revoke(request.actor(), request.id()), "/tokens");
        admin.page(
                "/audit",
                "accounts/audit",
                request -> new AuditView(request, audit.list(request.workspace(), request.query("cursor"))));
    }

    private void members(PageRequest request, Form form, Invitations.@Nullable Created created) {
        String link = created == null ? null : identity.origin() + created.path();
        long workspace = request.workspace();
        request.render(
                "accounts/members",
                new MembersView(request, form, members.list(workspace), invitations.list(workspace), link));
    }

    private void tokens(PageRequest request, Form form, Tokens.@Nullable Created created) {
        request.render("accounts/tokens", new TokensView(request, form, tokens.list(request.actor()), created));
    }
}

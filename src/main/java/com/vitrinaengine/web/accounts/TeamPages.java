package com.vitrinaengine.web.accounts;

import static com.vitrinaengine.text.Words.t;

import com.vitrinaengine.accounts.Invitations;
import com.vitrinaengine.accounts.Members;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.accounts.Tokens;
import com.vitrinaengine.core.Names;
import com.vitrinaengine.identity.Identity;
import com.vitrinaengine.web.Flash;
import com.vitrinaengine.web.Form;
import com.vitrinaengine.web.Formats;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A workspace's members and tokens. */
public record TeamPages(Members members, Invitations invitations, Tokens tokens, Identity identity) {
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

    public void register(PageRouter router) {
        PageRouter.ForRole viewer = router.forRole(Role.VIEWER);
        PageRouter.ForRole admin = router.forRole(Role.ADMIN);
        admin.formWithResult(
                "/members",
                request -> invitations.create(request.actor(), request.input("email", "role")),
                this::members);
        admin.post("/members/{id}/role", this::setRole, "/members");
        admin.page(
                "/members/{id}/remove",
                "accounts/removal",
                request -> new RemovalView(request, members.removal(request.actor(), request.id())));
        admin.post("/members/{id}/remove", this::removeMember, "/members");
        admin.post("/invitations/{id}/revoke", this::revokeInvitation, "/members");
        admin.post("/tokens/{id}/take-over", this::takeTokenOver, "/tokens");
        viewer.formWithResult(
                "/tokens", request -> tokens.create(request.actor(), request.input("name", "role")), this::tokens);
        viewer.post("/tokens/{id}/revoke", this::revokeToken, "/tokens");
    }

    private void members(PageRequest request, Form form, Invitations.@Nullable Created created) {
        String link = created == null ? null : identity.origin() + created.path();
        if (created != null) {
            request.flash(Flash.done(t(
                    "{0} was invited, with the role: {1}.",
                    created.invitation().email(),
                    Formats.role(created.invitation().role()))));
        }
        long workspace = request.workspace();
        request.render(
                "accounts/members",
                new MembersView(
                        request,
                        form,
                        Names.sorted(members.list(workspace), Members.Member::email),
                        Names.sorted(invitations.list(workspace), Invitations.Invitation::email),
                        link));
    }

    private void tokens(PageRequest request, Form form, Tokens.@Nullable Created created) {
        if (created != null) {
            request.flash(Flash.done(t(
                    "The token “{0}” was created, with the role: {1}.",
                    created.token().name(), Formats.role(created.token().role()))));
        }
        request.render(
                "accounts/tokens",
                new TokensView(request, form, Names.sorted(tokens.list(request.actor()), Tokens.Token::name), created));
    }

    private void setRole(PageRequest request) {
        Members.Member member = members.setRole(request.actor(), request.id(), request.input("role"));
        request.flash(Flash.done(t("The role of {0} is now: {1}.", member.email(), Formats.role(member.role()))));
    }

    private void removeMember(PageRequest request) {
        Members.Member member =
                members.remove(request.actor(), request.id(), request.form().ticked(TAKE_OVER));
        request.flash(Flash.done(t("{0} was removed from this workspace.", member.email())));
    }

    private void revokeInvitation(PageRequest request) {
        String email = invitations.revoke(request.actor(), request.id());
        request.flash(Flash.done(t("The invitation of {0} was withdrawn.", email)));
    }

    private void takeTokenOver(PageRequest request) {
        Tokens.Token token = tokens.takeOver(request.actor(), request.id());
        request.flash(Flash.done(t("You now own the token “{0}”.", token.name())));
    }

    private void revokeToken(PageRequest request) {
        Tokens.Token token = tokens.revoke(request.actor(), request.id());
        request.flash(Flash.done(t("The token “{0}” was revoked.", token.name())));
    }
}

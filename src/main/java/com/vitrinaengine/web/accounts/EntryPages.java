package com.vitrinaengine.web.accounts;

import com.google.common.base.Strings;
import com.vitrinaengine.accounts.Accounts;
import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Invitations;
import com.vitrinaengine.accounts.OneTimeCodes;
import com.vitrinaengine.accounts.Sessions;
import com.vitrinaengine.api.Clients;
import com.vitrinaengine.core.Forbidden;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.identity.InstanceProfile;
import com.vitrinaengine.store.Vault;
import com.vitrinaengine.text.Words;
import com.vitrinaengine.web.Form;
import com.vitrinaengine.web.PageRouter;
import com.vitrinaengine.web.Pages;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;

/** The pages that need no session: set-up, log-in and its code, invitations, password reset and log-out. */
public record EntryPages(
        Accounts accounts,
        OneTimeCodes codes,
        Sessions sessions,
        Invitations invitations,
        InstanceProfile profile,
        Clients clients,
        boolean signOn) {

    public record SetUpView(Form form, boolean askContact) {}

    public record LogInView(Form form, boolean awaitingSetUp, boolean signOn) {
        public String signOnLink() {
            return Pages.leadingTo("/login/sso", Pages.ownPath(form.value("next")));
        }
    }

    public record ResetView(Form form, String email) {}

    /** @param recognised whether the invited person is the user who is logged in */
    public record JoinView(
            Form form,
            Invitations.Invitation invitation,
            Accounts.ExistingAccount existingAccount,
            boolean recognised,
            boolean signOn) {}

    public void register(RoutesConfig routes, Vault vault) {
        routes.get("/setup", context -> showSetUp(context, carrying(context, "token")));
        routes.post("/setup", context -> {
            Form form = Form.readKeepingSecrets(context, vault, "token");
            Pages.submit(context, form, () -> setUp(context, form), invalid -> showSetUp(context, invalid));
        });
        form(routes, "/login", "next", this::showLogIn, (context, form) -> {
            enter(context, accounts.logIn(form.value("email"), form.value("password"), browser(context)));
            return Pages.ownPath(form.value("next"));
        });
        form(routes, "/login/code", "next", this::showCode, (context, form) -> {
            awaitingCode(context)
                    .ifPresent(actor -> codes.enter(actor, PageRouter.session(context), form.value("code")));
            return Pages.ownPath(form.value("next"));
        });
        form(routes, "/join", "token", this::showJoin, this::join);
        form(routes, "/reset", "token", this::showReset, this::reset);
        // Without a CSRF token, so that it works from a page of any age. SameSite keeps the cookie from other sites'
        // forms.
        routes.post("/logout", context -> {
            sessions.end(PageRouter.session(context));
            setCookie(context, PageRouter.COOKIE, "", Duration.ZERO);
            context.redirect("/login", HttpStatus.SEE_OTHER);
        });
        routes.get("/language", context -> {
            setCookie(context, Pages.LANGUAGE_COOKIE, Words.language(), Duration.ofDays(365));
            context.redirect(Pages.ownPath(context.queryParam("back")), HttpStatus.SEE_OTHER);
        });
    }

    /**
     * @param carried the query parameter that is copied into the form
     * @param action returns the path to redirect to
     */
    private static void form(
            RoutesConfig routes,
            String path,
            String carried,
            BiConsumer<Context, Form> show,
            BiFunction<Context, Form, String> action) {
        routes.get(path, context -> show.accept(context, carrying(context, carried)));
        routes.post(path, context -> {
            Form form = Form.read(context);
            Pages.submit(context, form, () -> action.apply(context, form), invalid -> show.accept(context, invalid));
        });
    }

    private static Form carrying(Context context, String parameter) {
        return Form.of(Map.of(parameter, Strings.nullToEmpty(context.queryParam(parameter))));
    }

    Sessions.Browser browser(Context context) {
        return new Sessions.Browser(clients.of(context), Strings.nullToEmpty(context.userAgent()));
    }

    /** Returns the path to redirect to. */
    String enter(Context context, String session) {
        setCookie(context, PageRouter.COOKIE, session, Sessions.LIFETIME);
        return "/";
    }

    void setCookie(Context context, String name, String value, Duration lifetime) {
        Pages.setCookie(context, clients, name, value, lifetime);
    }

    private String join(Context context, Form form) {
        String token = form.value("token");
        Optional<Actor> actor = sessions.actor(PageRouter.session(context));
        if (actor.isPresent() && form.value("password").isEmpty()) {
            accounts.acceptInvitation(token, actor.get(), PageRouter.session(context));
            return "/";
        }
        return enter(
                context,
                accounts.acceptInvitation(token, form.value("password"), form.isTicked("existing"), browser(context)));
    }

    private void showReset(Context context, Form form) {
        Pages.render(context, "accounts/reset", new ResetView(form, accounts.emailToReset(form.value("token"))));
    }

    private String reset(Context context, Form form) {
        return enter(context, accounts.resetPassword(form.value("token"), form.value("password"), browser(context)));
    }

    private Optional<Actor> awaitingCode(Context context) {
        return sessions.find(PageRouter.session(context))
                .filter(login -> login.next() == Sessions.NextStep.ENTER_CODE)
                .map(Sessions.Login::actor);
    }

    private void showCode(Context context, Form form) {
        if (awaitingCode(context).isPresent()) {
            Pages.render(context, "accounts/code", form);
        } else {
            context.redirect(Pages.ownPath(form.value("next")), HttpStatus.SEE_OTHER);
        }
    }

    private void showSetUp(Context context, Form form) {
        if (!accounts.isSetupToken(form.value("token"))) {
            throw new Forbidden(
                    accounts.setupToken().isPresent()
                            ? Phrase.of(
                                    "This set-up link is not valid. Use the one that the server printed when it started.")
                            : Phrase.of("This instance is already set up. Log in instead."));
        }
        Pages.render(
                context, "accounts/setup", new SetUpView(form, profile.contact().isEmpty()));
    }

    private String setUp(Context context, Form form) {
        String email = form.parse("email", Accounts::parseEmail);
        String contact = form.parseIfGiven("contact", Accounts::parseEmail);
        String session = accounts.setUp(form.value("token"), email, form.value("password"), browser(context));
        if (contact != null) {
            profile.setContact(contact);
        }
        return enter(context, session);
    }

    private void showLogIn(Context context, Form form) {
        Pages.render(
                context,
                "accounts/login",
                new LogInView(form, accounts.setupToken().isPresent(), signOn));
    }

    private void showJoin(Context context, Form form) {
        Invitations.Invitation invitation = invitations.byToken(form.value("token"));

        Accounts.ExistingAccount existing = accounts.existingAccount(invitation);
        boolean recognised = sessions.actor(PageRouter.session(context))
                .filter(actor -> accounts.isFor(invitation, actor))
                .isPresent();
        Pages.render(context, "accounts/join", new JoinView(form, invitation, existing, recognised, signOn));
    }
}

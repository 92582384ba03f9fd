package com.vitrinaengine.web;

import com.google.common.base.Strings;
import com.vitrinaengine.accounts.Accounts;
import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Invitations;
import com.vitrinaengine.accounts.People;
import com.vitrinaengine.accounts.Sessions;
import com.vitrinaengine.accounts.SingleSignOn;
import com.vitrinaengine.api.Clients;
import com.vitrinaengine.core.Forbidden;
import com.vitrinaengine.core.NotFound;
import com.vitrinaengine.identity.Profile;
import com.vitrinaengine.store.Randoms;
import com.vitrinaengine.text.Words;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The ways in: set-up, password, invitation and single sign-on. */
public record EntryPages(
        People people,
        Profile profile,
        Clients clients,
        @Nullable SingleSignOn signOn) {
    private static final String SIGN_ON_COOKIE = "vitrina_sign_on";

    public record SetUp(Form form, boolean askContact) {}

    public record LogIn(Form form, boolean awaitingSetUp, boolean signOn) {}

    /** @param recognised whether the invited person is the one who is logged in */
    public record Join(
            Form form, Invitations.Invitation invitation, boolean hasAccount, boolean recognised, boolean signOn) {}

    void register(RoutesConfig routes) {
        Accounts accounts = people.accounts();
        routes.get("/setup", context -> showSetUp(context, withToken(context)));
        routes.post("/setup", this::setUp);
        routes.get("/login", context -> showLogIn(context, Form.of(Map.of())));
        routes.post("/login", context -> {
            Form form = Form.read(context);
            Pages.submit(
                    context,
                    form,
                    () -> enter(context, accounts.logIn(form.value("email"), form.value("password"), browser(context))),
                    again -> showLogIn(context, again));
        });
        routes.get("/join", context -> showJoin(context, withToken(context)));
        routes.post("/join", context -> {
            Form form = Form.read(context);
            Pages.submit(
                    context,
                    form,
                    () -> enter(
                            context,
                            accounts.acceptInvitation(
                                    form.value("token"), form.value("password"), loggedIn(context), browser(context))),
                    again -> showJoin(context, again));
        });
        routes.get("/login/sso", context -> {
            String secret = Randoms.token();
            String provider = provider().begin(secret);
            setCookie(context, SIGN_ON_COOKIE, secret, Duration.ofMinutes(10));
            context.redirect(provider, HttpStatus.SEE_OTHER);
        });
        routes.get(SingleSignOn.CALLBACK_PATH, context -> {
            SingleSignOn.Person person = provider()
                    .finish(
                            Strings.nullToEmpty(context.cookie(SIGN_ON_COOKIE)),
                            Strings.nullToEmpty(context.queryParam("state")),
                            Strings.nullToEmpty(context.queryParam("code")));
            setCookie(context, SIGN_ON_COOKIE, "", Duration.ZERO);
            context.redirect(enter(context, accounts.signOn(person, browser(context))), HttpStatus.SEE_OTHER);
        });
        routes.get("/language", context -> {
            setCookie(context, Pages.LANGUAGE_COOKIE, Words.language(), Duration.ofDays(365));
            String back = Strings.nullToEmpty(context.queryParam("back"));
            context.redirect(back.matches("/(?![/\\\\])[!-~]*") ? back : "/", HttpStatus.SEE_OTHER);
        });
    }

    Sessions.Browser browser(Context context) {
        return new Sessions.Browser(clients.of(context), Strings.nullToEmpty(context.userAgent()));
    }

    /** Returns where to go next. */
    String enter(Context context, String session) {
        setCookie(context, Gate.COOKIE, session, Sessions.LIFETIME);
        return "/";
    }

    void setCookie(Context context, String name, String value, Duration lifetime) {
        Pages.setCookie(context, clients, name, value, lifetime);
    }

    private SingleSignOn provider() {
        return Optional.ofNullable(signOn).orElseThrow(() -> new NotFound("page"));
    }

    private @Nullable Actor loggedIn(Context context) {
        return people.sessions()
                .actor(Strings.nullToEmpty(context.cookie(Gate.COOKIE)))
                .orElse(null);
    }

    private static Form withToken(Context context) {
        return Form.of(Map.of("token", Strings.nullToEmpty(context.queryParam("token"))));
    }

    private void showSetUp(Context context, Form form) {
        if (!people.accounts().isSetupToken(form.value("token"))) {
            throw new Forbidden(
                    people.accounts().setupToken().isPresent()
                            ? "This set-up link is not valid. Use the one that the server printed when it started."
                            : "This instance is already set up. Log in instead.");
        }
        Pages.render(context, "setup", new SetUp(form, profile.contact().isEmpty()));
    }

    private void setUp(Context context) {
        Form form = Form.read(context);
        Pages.submit(
                context,
                form,
                () -> {
                    String email = form.parse("email", Accounts::parseEmail);
                    String contact = form.parseIfGiven("contact", Accounts::parseEmail);
                    String session = people.accounts()
                            .setUp(form.value("token"), email, form.value("password"), browser(context));
                    if (contact != null) {
                        profile.setContact(contact);
                    }
                    return enter(context, session);
                },
                again -> showSetUp(context, again));
    }

    private void showLogIn(Context context, Form form) {
        Pages.render(
                context, "login", new LogIn(form, people.accounts().setupToken().isPresent(), signOn != null));
    }

    private void showJoin(Context context, Form form) {
        Invitations.Invitation invitation = people.invitations().byToken(form.value("token"));
        Actor actor = loggedIn(context);
        Pages.render(
                context,
                "join",
                new Join(
                        form,
                        invitation,
                        people.accounts().exists(invitation),
                        actor != null && actor.name().equals(invitation.email()),
                        signOn != null));
    }
}

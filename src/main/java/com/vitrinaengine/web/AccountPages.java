package com.vitrinaengine.web;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.vitrinaengine.accounts.Accounts;
import com.vitrinaengine.api.Clients;
import com.vitrinaengine.core.Forbidden;
import com.vitrinaengine.identity.Profile;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.Map;

/** Setting up the first administrator, and logging in and out. */
public record AccountPages(Accounts accounts, Profile profile, Clients clients) {
    public record SetUp(Form form, boolean askContact) {}

    public record LogIn(Form form, boolean awaitingSetUp) {}

    void register(RoutesConfig routes, Gate gate) {
        routes.get(
                "/setup",
                context -> showSetUp(
                        context, Form.of(Map.of("token", requireNonNullElse(context.queryParam("token"), "")))));
        routes.post("/setup", this::setUp);
        routes.get("/login", context -> showLogIn(context, Form.of(Map.of())));
        routes.post("/login", context -> {
            Form form = Form.read(context);
            Pages.submit(
                    context,
                    form,
                    () -> enter(
                            context, accounts.logIn(form.value("email"), form.value("password"), clients.of(context))),
                    again -> showLogIn(context, again));
        });
        gate.post("/logout", visit -> {
            accounts.logOut(requireNonNull(visit.context().cookie(Gate.COOKIE)));
            visit.context().removeCookie(Gate.COOKIE, "/");
            visit.goTo("/login");
        });
    }

    private void showSetUp(Context context, Form form) {
        if (!accounts.isSetupToken(form.value("token"))) {
            throw new Forbidden(
                    accounts.setupToken().isPresent()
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
                    String session = accounts.setUp(form.value("token"), email, form.value("password"));
                    if (contact != null) {
                        profile.setContact(contact);
                    }
                    return enter(context, session);
                },
                again -> showSetUp(context, again));
    }

    private void showLogIn(Context context, Form form) {
        Pages.render(context, "login", new LogIn(form, accounts.setupToken().isPresent()));
    }

    private static String enter(Context context, String session) {
        // The browser's own word on the scheme holds behind any proxy.
        boolean https = requireNonNullElse(context.header("Origin"), "").startsWith("https:");
        context.header(
                "Set-Cookie",
                Gate.COOKIE + "=" + session + "; Path=/; Max-Age=" + Accounts.SESSION_LIFETIME.toSeconds()
                        + "; HttpOnly; SameSite=Lax" + (https ? "; Secure" : ""));
        return "/";
    }
}

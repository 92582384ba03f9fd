package com.vitrinaengine.web.accounts;

import com.google.common.base.Strings;
import com.google.common.io.BaseEncoding;
import com.vitrinaengine.accounts.Accounts;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.accounts.Sessions;
import com.vitrinaengine.accounts.SignOnAccounts;
import com.vitrinaengine.accounts.SingleSignOn;
import com.vitrinaengine.core.Forbidden;
import com.vitrinaengine.core.NotFound;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Randoms;
import com.vitrinaengine.web.PageRouter;
import com.vitrinaengine.web.Pages;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The start and the callback of single sign-on. Its purpose is kept in a cookie, to which the provider's answer is
 * bound.
 */
public record SignOnPages(
        Accounts accounts,
        SignOnAccounts signOnAccounts,
        Sessions sessions,
        EntryPages entry,
        @Nullable SingleSignOn signOn) {
    private static final String COOKIE = "vitrina_sign_on";
    private static final BaseEncoding BASE64 = BaseEncoding.base64Url().omitPadding();

    /**
     * @param invitation the token of the invitation link that the person followed
     * @param connect the account to connect the provider's identity to; null for a log-in
     */
    record Purpose(
            String random,
            String next,
            @Nullable String invitation,
            @Nullable Long connect) {}

    public void register(RoutesConfig routes, PageRouter router) {
        PageRouter.ForRole viewer = router.forRole(Role.VIEWER);
        routes.get("/login/sso", context -> {
            String next = Pages.ownPath(context.queryParam("next"));
            Purpose purpose = new Purpose(Randoms.token(), next, context.queryParam("invitation"), null);
            context.redirect(begin(context, purpose), HttpStatus.SEE_OTHER);
        });
        routes.get(SingleSignOn.CALLBACK_PATH, context -> context.redirect(finish(context), HttpStatus.SEE_OTHER));
        viewer.post("/account/sign-on", request -> {
            accounts.requirePassword(
                    request.actor(), request.form().value("password"), entry.browser(request.context()));
            Purpose purpose = new Purpose(
                    Randoms.token(), "/account", null, request.actor().account());
            String provider = begin(request.context(), purpose);
            // The content security policy lets no form be redirected to another site.
            request.context().header("Refresh", "0; url=" + provider);
            request.render("accounts/onward", provider);
        });
    }

    private String begin(Context context, Purpose purpose) {
        String secret = BASE64.encode(Json.MAPPER.writeValueAsBytes(purpose));
        String provider = provider().begin(secret);
        entry.setCookie(context, COOKIE, secret, Duration.ofMinutes(10));
        return provider;
    }

    /** Returns the path to redirect to. */
    private String finish(Context context) {
        String secret = Strings.nullToEmpty(context.cookie(COOKIE));
        SingleSignOn.Person person = provider().finish(secret, name -> Strings.nullToEmpty(context.queryParam(name)));
        entry.setCookie(context, COOKIE, "", Duration.ZERO);
        Purpose purpose = Json.MAPPER.readValue(BASE64.decode(secret), Purpose.class);
        if (purpose.connect() == null) {
            entry.enter(context, signOnAccounts.logIn(person, purpose.invitation(), entry.browser(context)));
        } else {
            signOnAccounts.connect(
                    sessions.actor(PageRouter.session(context))
                            .filter(actor -> Objects.equals(purpose.connect(), actor.account()))
                            .orElseThrow(() -> new Forbidden("You have logged out meanwhile.")),
                    person);
        }
        return purpose.next();
    }

    private SingleSignOn provider() {
        return Optional.ofNullable(signOn).orElseThrow(() -> new NotFound("page"));
    }
}

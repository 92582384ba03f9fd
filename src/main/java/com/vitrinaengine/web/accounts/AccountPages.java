package com.vitrinaengine.web.accounts;

import com.vitrinaengine.accounts.Accounts;
import com.vitrinaengine.accounts.Administration;
import com.vitrinaengine.accounts.OneTimeCodes;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.accounts.Sessions;
import com.vitrinaengine.web.Form;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The logged-in user's own password, one-time codes and sessions. */
public record AccountPages(
        Accounts accounts,
        OneTimeCodes codes,
        Administration administration,
        Sessions sessions,
        EntryPages entry,
        String host) {
    public record AccountView(
            PageRequest request,
            Form form,
            Administration.Account account,
            OneTimeCodes.Status codes,
            boolean signOn,
            List<Sessions.Session> sessions) {}

    /** @param recovery the codes that have just been made, if any */
    public record CodesView(
            PageRequest request,
            Form form,
            OneTimeCodes.Status status,
            String secret,
            String uri,
            @Nullable List<String> recovery) {
        public QrPicture picture() {
            return QrPicture.of(uri);
        }
    }

    public void register(PageRouter router) {
        router.get("/account", Role.VIEWER, request -> show(request, request.form()));
        router.submit(
                "/account/password",
                Role.VIEWER,
                request -> {
                    entry.enter(
                            request.context(),
                            accounts.changePassword(
                                    request.actor(),
                                    request.form().value("password"),
                                    request.form().value("new_password"),
                                    entry.browser(request.context())));
                    return "/account?changed=1";
                },
                this::show);
        router.post(
                "/account/sessions/{id}/revoke",
                Role.VIEWER,
                request -> sessions.revoke(request.actor(), request.id()),
                "/account");
        router.get(PageRouter.CODES_PATH, Role.VIEWER, request -> showCodes(request, request.form(), null));
        router.post(
                PageRouter.CODES_PATH,
                Role.VIEWER,
                request -> request.submitAndShow(
                        () -> {
                            requirePassword(request);
                            return codes.turnOn(
                                    request.actor(),
                                    request.session(),
                                    request.form().value("secret"),
                                    request.form().value("code"));
                        },
                        (form, recovery) -> showCodes(request, form, recovery)));
        router.post(
                PageRouter.CODES_PATH + "/off",
                Role.VIEWER,
                request -> {
                    requirePassword(request);
                    codes.turnOff(request.actor());
                },
                "/account");
    }

    private void requirePassword(PageRequest request) {
        accounts.requirePassword(request.actor(), request.form().value("password"), entry.browser(request.context()));
    }

    private void showCodes(PageRequest request, Form form, @Nullable List<String> recovery) {
        String secret = form.value("secret").matches("[A-Z2-7]{32}") ? form.value("secret") : OneTimeCodes.newSecret();
        request.render(
                "accounts/codes",
                new CodesView(
                        request,
                        form,
                        codes.status(request.actor()),
                        secret,
                        OneTimeCodes.uri(secret, request.actor().name(), host),
                        recovery));
    }

    private void show(PageRequest request, Form form) {
        request.render(
                "accounts/account",
                new AccountView(
                        request,
                        form,
                        administration.own(request.actor()),
                        codes.status(request.actor()),
                        entry.signOn(),
                        sessions.of(request.actor(), request.session())));
    }
}

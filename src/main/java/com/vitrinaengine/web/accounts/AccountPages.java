package com.vitrinaengine.web.accounts;

import static com.vitrinaengine.text.Words.t;

import com.vitrinaengine.accounts.Accounts;
import com.vitrinaengine.accounts.Administration;
import com.vitrinaengine.accounts.OneTimeCodes;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.accounts.Sessions;
import com.vitrinaengine.web.Flash;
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
            OneTimeCodes.CodesStatus codes,
            boolean signOn,
            List<Sessions.Session> sessions) {}

    /** @param recovery the codes that have just been made, if any */
    public record CodesView(
            PageRequest request,
            Form form,
            OneTimeCodes.CodesStatus status,
            String secret,
            String uri,
            @Nullable List<String> recovery) {
        public QrPicture picture() {
            return QrPicture.of(uri);
        }
    }

    public void register(PageRouter router) {
        PageRouter.ForRole viewer = router.forRole(Role.VIEWER);
        viewer.get("/account", request -> show(request, request.form()));
        viewer.submit("/account/password", this::changePassword, "/account", this::show);
        viewer.post("/account/sessions/{id}/revoke", this::revokeSession, "/account");
        viewer.formWithResult(PageRouter.CODES_PATH, this::turnOnCodes, this::showCodes);
        viewer.post(PageRouter.CODES_PATH + "/off", this::turnOffCodes, "/account");
    }

    private void changePassword(PageRequest request) {
        Form form = request.form();
        String session = accounts.changePassword(
                request.actor(), form.value("password"), form.value("new_password"), entry.browser(request.context()));
        entry.enter(request.context(), session);
        request.flashes().moveTo(session);
        request.flash(Flash.done(t("Your password is changed, and your other sessions are ended.")));
    }

    /** Returns the recovery codes. */
    private List<String> turnOnCodes(PageRequest request) {
        requirePassword(request);
        Form form = request.form();
        return codes.turnOn(request.actor(), request.session(), form.value("secret"), form.value("code"));
    }

    private void turnOffCodes(PageRequest request) {
        requirePassword(request);
        codes.turnOff(request.actor());
        request.flash(Flash.done(t("One-time codes are now off for your account.")));
    }

    private void requirePassword(PageRequest request) {
        accounts.requirePassword(request.actor(), request.form().value("password"), entry.browser(request.context()));
    }

    private void showCodes(PageRequest request, Form form, @Nullable List<String> recovery) {
        String secret = form.value("secret").matches("[A-Z2-7]{32}") ? form.value("secret") : OneTimeCodes.newSecret();
        String uri = OneTimeCodes.uri(secret, request.actor().name(), host);
        request.render(
                "accounts/codes", new CodesView(request, form, codes.status(request.actor()), secret, uri, recovery));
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

    private void revokeSession(PageRequest request) {
        sessions.revoke(request.actor(), request.id());
        request.flash(Flash.done(t("The session was ended. That browser must log in again.")));
    }
}

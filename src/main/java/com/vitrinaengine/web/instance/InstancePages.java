package com.vitrinaengine.web.instance;

import static com.vitrinaengine.text.Words.t;

import com.vitrinaengine.accounts.Administration;
import com.vitrinaengine.accounts.InstanceSettings;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.identity.Identity;
import com.vitrinaengine.store.Page;
import com.vitrinaengine.web.Flash;
import com.vitrinaengine.web.Form;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The settings of the whole instance: every account, and the contact for site owners. */
public record InstancePages(InstanceSettings settings, Administration administration, Identity identity) {
    /** @param link a password reset link that was just made */
    public record InstanceView(
            PageRequest request,
            Form form,
            Page<Administration.Account> accounts,
            @Nullable String link) {}

    public void register(PageRouter router) {
        PageRouter.ForRole instanceAdmin = router.forRole(Role.INSTANCE_ADMIN);
        instanceAdmin.edit(
                "/instance",
                request -> Form.showing(settings.document()),
                this::save,
                "/instance",
                (request, form) -> show(request, form, null));
        changeAccount(
                instanceAdmin,
                "promote",
                Map.of("administrator", true),
                email -> t("{0} is now an instance administrator.", email));
        changeAccount(
                instanceAdmin,
                "demote",
                Map.of("administrator", false),
                email -> t("{0} is no longer an instance administrator.", email));
        changeAccount(
                instanceAdmin, "disable", Map.of("disabled", true), email -> t("The account {0} was disabled.", email));
        changeAccount(
                instanceAdmin, "enable", Map.of("disabled", false), email -> t("The account {0} was enabled.", email));
        changeAccount(
                instanceAdmin,
                "remove-codes",
                Map.of("one_time_codes", false),
                email -> t("One-time codes are now off for {0}.", email));

        instanceAdmin.post("/accounts/{id}/reset-link", request -> {
            Form form = Form.showing(settings.document());
            String link = identity.origin() + administration.makeResetLink(request.actor(), request.id());
            String email = administration.get(request.id()).email();
            request.flash(Flash.done(t("A link to reset the password of {0} was made.", email)));
            show(request, form, link);
        });
    }

    private void save(PageRequest request, Form form) {
        Map<String, @Nullable Object> changes = form.pick("contact");
        changes.put("require_codes", form.isTicked("require_codes"));
        settings.edit(request.actor(), Node.of(changes));
        request.flash(Flash.done(t("The settings of the instance were saved.")));
    }

    private void show(PageRequest request, Form form, @Nullable String link) {
        Page<Administration.Account> accounts = administration.list(request.query("q"), request.query("cursor"));
        request.render("instance/instance", new InstanceView(request, form, accounts, link));
    }

    /** Registers a button beside an account. {@code answer} is given the account's address. */
    private void changeAccount(
            PageRouter.ForRole routes, String verb, Map<String, Boolean> change, UnaryOperator<String> answer) {
        routes.post(
                "/accounts/{id}/" + verb,
                request -> {
                    Administration.Account account =
                            administration.edit(request.actor(), request.id(), Node.of(change));
                    request.flash(Flash.done(answer.apply(account.email())));
                },
                "/instance");
    }
}

package com.vitrinaengine.web.instance;

import com.vitrinaengine.accounts.Administration;
import com.vitrinaengine.accounts.InstanceSettings;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.identity.Identity;
import com.vitrinaengine.store.Page;
import com.vitrinaengine.web.Form;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The settings of the whole instance: every account, and the contact for site owners. */
public record InstancePages(InstanceSettings settings, Administration administration, Identity identity) {
    /** What each button beside an account changes, by the last part of its path. */
    private static final Map<String, Map<String, Boolean>> ACCOUNT_CHANGES = Map.of(
            "promote", Map.of("administrator", true),
            "demote", Map.of("administrator", false),
            "disable", Map.of("disabled", true),
            "enable", Map.of("disabled", false),
            "remove-codes", Map.of("one_time_codes", false));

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
        ACCOUNT_CHANGES.forEach((verb, change) -> instanceAdmin.post(
                "/accounts/{id}/" + verb,
                request -> administration.edit(request.actor(), request.id(), Node.of(change)),
                "/instance"));
        instanceAdmin.post("/accounts/{id}/reset-link", request -> {
            Form form = Form.showing(settings.document());
            show(request, form, identity.origin() + administration.makeResetLink(request.actor(), request.id()));
        });
    }

    private void save(PageRequest request, Form form) {
        Map<String, @Nullable Object> changes = form.pick("contact");
        changes.put("require_codes", form.isTicked("require_codes"));
        settings.edit(request.actor(), Node.of(changes));
    }

    private void show(PageRequest request, Form form, @Nullable String link) {
        Page<Administration.Account> accounts = administration.list(request.query("q"), request.query("cursor"));
        request.render("instance/instance", new InstanceView(request, form, accounts, link));
    }
}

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
    /** @param link a password reset link that was just made */
    public record InstanceView(
            PageRequest request,
            Form form,
            Page<Administration.Account> accounts,
            @Nullable String link) {}

    public void register(PageRouter router) {
        router.edit(
                "/instance",
                Role.INSTANCE_ADMIN,
                request -> Form.showing(settings.document()),
                (request, form) -> {
                    Map<String, @Nullable Object> changes = form.pick("contact");
                    changes.put("require_codes", form.isTicked("require_codes"));
                    settings.edit(request.actor(), Node.of(changes));
                    return "/instance";
                },
                (request, form) -> show(request, form, null));
        Map.of(
                        "promote",
                        Map.of("administrator", true),
                        "demote",
                        Map.of("administrator", false),
                        "disable",
                        Map.of("disabled", true),
                        "enable",
                        Map.of("disabled", false),
                        "remove-codes",
                        Map.of("one_time_codes", false))
                .forEach((verb, change) -> router.post(
                        "/accounts/{id}/" + verb,
                        Role.INSTANCE_ADMIN,
                        request -> administration.edit(request.actor(), request.id(), Node.of(change)),
                        "/instance"));
        router.post(
                "/accounts/{id}/reset-link",
                Role.INSTANCE_ADMIN,
                request -> show(
                        request,
                        Form.showing(settings.document()),
                        identity.origin() + administration.makeResetLink(request.actor(), request.id())));
    }

    private void show(PageRequest request, Form form, @Nullable String link) {
        request.render(
                "instance/instance",
                new InstanceView(
                        request, form, administration.list(request.query("q"), request.query("cursor")), link));
    }
}

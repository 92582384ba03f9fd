package com.vitrinaengine.web.instance;

import com.vitrinaengine.accounts.KeyAdmin;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.identity.KeyRing;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;

/** The signing keys: listing, rotating and revoking them. */
public record KeyPages(KeyAdmin keyAdmin) {
    public record KeysView(PageRequest request, KeyRing ring) {}

    public void register(PageRouter router) {
        PageRouter.ForRole instanceAdmin = router.forRole(Role.INSTANCE_ADMIN);
        instanceAdmin.page("/keys", "instance/keys", request -> new KeysView(request, keyAdmin.ring()));
        instanceAdmin.post("/keys", request -> keyAdmin.rotate(request.actor()), "/keys");
        instanceAdmin.post("/keys/{id}/revoke", request -> keyAdmin.revoke(request.actor(), request.id()), "/keys");
    }
}

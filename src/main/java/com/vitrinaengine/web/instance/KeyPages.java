package com.vitrinaengine.web.instance;

import static com.vitrinaengine.text.Words.t;

import com.vitrinaengine.accounts.KeyAdmin;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.identity.KeyRing;
import com.vitrinaengine.text.Units;
import com.vitrinaengine.web.Flash;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;

/** The signing keys: listing, rotating and revoking them. */
public record KeyPages(KeyAdmin keyAdmin) {
    public record KeysView(PageRequest request, KeyRing ring) {}

    public void register(PageRouter router) {
        PageRouter.ForRole instanceAdmin = router.forRole(Role.INSTANCE_ADMIN);
        instanceAdmin.page("/keys", "instance/keys", request -> new KeysView(request, keyAdmin.ring()));
        instanceAdmin.post("/keys", this::rotate, "/keys");
        instanceAdmin.post("/keys/{id}/revoke", this::revoke, "/keys");
    }

    private void rotate(PageRequest request) {
        KeyRing.StoredKey key = keyAdmin.rotate(request.actor());
        String from = Units.moment(key.signsFrom(), request.preferences().zone());
        request.flash(Flash.done(t("The key {0} was added. It signs from {1}.", key.id(), from)));
    }

    private void revoke(PageRequest request) {
        keyAdmin.revoke(request.actor(), request.id());
        request.flash(Flash.done(t("The key {0} was revoked.", request.id())));
    }
}

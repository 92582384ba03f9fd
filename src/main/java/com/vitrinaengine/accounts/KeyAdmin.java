package com.vitrinaengine.accounts;

import com.vitrinaengine.identity.KeyRing;
import com.vitrinaengine.identity.SigningKey;
import com.vitrinaengine.store.Database;

/** Rotates, adopts and revokes signing keys, and records each change in the audit log. */
public record KeyAdmin(KeyRing ring, Database database, Audit audit) {
    public KeyRing.StoredKey rotate(Actor actor) {
        return audited(actor, "key.created", ring.rotate());
    }

    public KeyRing.StoredKey adopt(Actor actor, SigningKey key, boolean atOnce) {
        return audited(actor, "key.created", ring.adopt(key, atOnce));
    }

    public void revoke(Actor actor, String id) {
        ring.revoke(id);
        database.update(handle -> audit.recordForInstance(handle, actor, "key.deleted", id, ""));
    }

    private KeyRing.StoredKey audited(Actor actor, String action, KeyRing.StoredKey entry) {
        database.update(handle -> audit.recordForInstance(handle, actor, action, entry.id(), ""));
        return entry;
    }
}

package com.vitrinaengine.accounts;

import com.vitrinaengine.identity.KeyRing;
import com.vitrinaengine.identity.SigningKey;
import com.vitrinaengine.store.Database;

/** Rotates, adopts and revokes signing keys, and records each change in the audit log. */
public record KeyAdmin(KeyRing ring, Database database, Audit audit) {
    public KeyRing.StoredKey rotate(Actor actor) {
        return created(actor, ring.rotate());
    }

    public KeyRing.StoredKey adopt(Actor actor, SigningKey key, boolean atOnce) {
        return created(actor, ring.adopt(key, atOnce));
    }

    public void revoke(Actor actor, String id) {
        ring.revoke(id);
        database.update(handle -> audit.recordForInstance(handle, actor, "key.deleted", id, ""));
    }

    private KeyRing.StoredKey created(Actor actor, KeyRing.StoredKey entry) {
        database.update(handle -> audit.recordForInstance(handle, actor, "key.created", entry.id(), ""));
        return entry;
    }
}

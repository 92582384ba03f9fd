package com.vitrinaengine.identity;

import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.store.Database;
import java.util.Optional;

/** The instance's stored contact address and public URL, for the pages and for commands run beside the server. */
public record InstanceProfile(Database database) {

    /** The address that site owners may write to. */
    public Optional<String> contact() {
        return database.read(handle -> handle.select("SELECT contact FROM instance")
                .mapTo(String.class)
                .findOne());
    }

    public void setContact(String email) {
        database.update(handle -> handle.execute("UPDATE instance SET contact = ?", email));
    }

    /** The public URL that the server was last started with. */
    public Optional<WebUrl> publicUrl() {
        return database.read(handle -> handle.select("SELECT public_url FROM instance")
                        .mapTo(String.class)
                        .findOne())
                .map(WebUrl::parse);
    }

    public void setPublicUrl(Identity identity) {
        database.update(handle ->
                handle.execute("UPDATE instance SET public_url = ?", identity.chosen() ? identity.origin() : null));
    }
}

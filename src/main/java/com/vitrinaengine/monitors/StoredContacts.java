package com.vitrinaengine.monitors;

import com.vitrinaengine.check.CheckKinds;
import com.vitrinaengine.check.CheckSettings;
import com.vitrinaengine.core.net.Contact;
import com.vitrinaengine.core.net.Target;
import com.vitrinaengine.store.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;

/** Reads whom a monitor contacts from its columns url and http, without the rest of its settings. */
final class StoredContacts {
    private StoredContacts() {}

    /** Empty for a damaged row, whose monitor is not checked. */
    static Optional<Contact> read(ResultSet row) throws SQLException {
        String url = row.getString("url");
        String settings = row.getString("check_settings");
        try {
            Target target = CheckKinds.restore(url);
            return Optional.of(new Contact(
                    target,
                    CheckSettings.restore(CheckKinds.of(target), Json.MAPPER.readValue(settings, Map.class))
                            .address()));
        } catch (RuntimeException damaged) {
            return Optional.empty();
        }
    }
}

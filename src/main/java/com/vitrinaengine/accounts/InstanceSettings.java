package com.vitrinaengine.accounts;

import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Json;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The settings of the whole instance that are changed while it runs. */
public record InstanceSettings(Database database, Audit audit) {
    private static final List<String> KEYS = List.of("contact", "require_codes");

    public Map<String, @Nullable Object> document() {
        return database.read(InstanceSettings::document);
    }

    public Map<String, @Nullable Object> edit(Actor actor, Node changes) {
        Fields fields = new Fields(changes, "The instance", KEYS);
        return database.write(handle -> {
            Map<String, @Nullable Object> before = document(handle);
            if (fields.has("contact")) {
                handle.execute(
                        "UPDATE instance SET contact = ?",
                        fields.optional("contact", Accounts::parseEmail).orElse(null));
            }
            handle.execute(
                    "UPDATE instance SET require_codes = ?",
                    fields.value("require_codes", Fields::flag, requiresCodes(handle), false));
            Map<String, @Nullable Object> after = document(handle);
            if (!after.equals(before)) {
                audit.recordForInstance(handle, actor, "instance.changed", "", Audit.differences(before, after));
            }
            return after;
        });
    }

    static boolean requiresCodes(Handle handle) {
        return handle.select("SELECT require_codes FROM instance")
                .mapTo(boolean.class)
                .one();
    }

    private static Map<String, @Nullable Object> document(Handle handle) {
        return handle.select("SELECT contact, require_codes FROM instance")
                .map((row, context) -> Json.object(
                        "contact", row.getString("contact"), "require_codes", row.getBoolean("require_codes")))
                .one();
    }
}

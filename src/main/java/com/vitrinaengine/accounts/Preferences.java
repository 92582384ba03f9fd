package com.vitrinaengine.accounts;

import com.vitrinaengine.core.input.Choices;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.text.Words;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The language and time zone of a workspace's messages and reports. They are also the defaults of its maintenance
 * windows and status pages.
 */
public record Preferences(String language, ZoneId zone) {
    public static final Preferences STANDARD = new Preferences("en", ZoneId.of("UTC"));
    public static final List<String> KEYS = List.of("language", "time_zone");

    public static Fields fields(Node node) {
        return new Fields(node, "The workspace", KEYS);
    }

    public Preferences edit(Fields fields) {
        return edit(fields, STANDARD);
    }

    /** @param standard the values that a field set to null goes back to */
    public Preferences edit(Fields fields, Preferences standard) {
        return new Preferences(
                fields.value("language", Words::parseLanguage, language, standard.language),
                fields.value("time_zone", Choices::zone, zone, standard.zone));
    }

    public Map<String, @Nullable Object> document() {
        return Json.object("language", language, "time_zone", zone.getId());
    }
}

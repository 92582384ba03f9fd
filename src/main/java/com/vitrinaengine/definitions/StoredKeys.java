package com.vitrinaengine.definitions;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Preconditions;
import com.vitrinaengine.accounts.Preferences;
import com.vitrinaengine.monitors.Scope;
import com.vitrinaengine.store.Json;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The stored document of a definition. Only the types of its values are checked: the rules for input were applied when
 * it was saved, and a later release with stricter rules must still read it. Any method throws if it is damaged.
 */
public record StoredKeys(JsonNode node) {
    static StoredKeys parse(String document) {
        JsonNode node = Json.MAPPER.readTree(document);
        Preconditions.checkArgument(node.isObject(), "It is not a JSON object");
        return new StoredKeys(node);
    }

    /** The value of a key, if it is a short text that can still be found in a damaged document. */
    public static Optional<String> salvage(String document, String key) {
        return Pattern.compile('"' + key + "\" ?: ?\"([^\"\\\\\\p{Cntrl}]{1,100})\"")
                .matcher(document)
                .results()
                .map(found -> found.group(1))
                .findFirst();
    }

    public String text(String key) {
        return requireNonNull(node.required(key).stringValue(), key);
    }

    public Optional<String> optional(String key) {
        return node.hasNonNull(key) ? Optional.of(text(key)) : Optional.empty();
    }

    public @Nullable String textOrNull(String key) {
        return optional(key).orElse(null);
    }

    public boolean flag(String key) {
        return node.hasNonNull(key) && node.get(key).booleanValue();
    }

    public BigDecimal number(String key) {
        return new BigDecimal(new BigDecimal(node.required(key).asString())
                .stripTrailingZeros()
                .toPlainString());
    }

    /** Empty if the key is absent. */
    public List<StoredKeys> items(String key) {
        Preconditions.checkArgument(!node.hasNonNull(key) || node.get(key).isArray(), "%s is not a list", key);
        return node.path(key).valueStream().map(StoredKeys::new).toList();
    }

    public List<String> texts(String key) {
        return items(key).stream()
                .map(item -> requireNonNull(item.node.stringValue()))
                .toList();
    }

    /** Both of its lists must be there, since empty lists would mean all monitors. */
    public Scope scope() {
        Preconditions.checkArgument(node.hasNonNull("monitors") && node.hasNonNull("tags"), "Its scope is missing");
        return new Scope(texts("monitors"), texts("tags"));
    }

    public ZoneId zone() {
        return optional("time_zone").map(ZoneId::of).orElse(Preferences.STANDARD.zone());
    }

    public Preferences preferences() {
        return new Preferences(optional("language").orElse(Preferences.STANDARD.language()), zone());
    }
}

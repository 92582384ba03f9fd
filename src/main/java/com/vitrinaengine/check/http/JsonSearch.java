package com.vitrinaengine.check.http;

import com.google.common.io.CharSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.json.JsonMapper;

/** Finds the members that some rules name, in one pass and without building a tree. Of a repeated name the last counts, as in a browser. */
final class JsonSearch {
    /** Names from a body are not to be kept in a table that outlives it. */
    private static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .disable(JsonFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
                    .build())
            .build();

    private final JsonParser parser;
    private final Map<JsonRule, JsonRule.Value> found = new HashMap<>();

    private JsonSearch(JsonParser parser) {
        this.parser = parser;
    }

    /** Each rule's member, unless it is missing. Null unless the whole text is one JSON value. */
    static @Nullable Map<JsonRule, JsonRule.Value> find(List<JsonRule> rules, CharSequence text) {
        try (JsonParser parser = MAPPER.createParser(CharSource.wrap(text).openStream())) {
            JsonSearch search = new JsonSearch(parser);
            if (parser.nextToken() == null) {
                return null;
            }
            search.visit(rules, 0);
            return parser.nextToken() == null ? search.found : null;
        } catch (IOException | JacksonException | NumberFormatException broken) {
            return null;
        }
    }

    /** @param rules the rules whose first {@code depth} steps lead to the current value */
    private void visit(List<JsonRule> rules, int depth) {
        List<JsonRule> deeper = new ArrayList<>();
        for (JsonRule rule : rules) {
            found.remove(rule);
            if (rule.path().size() == depth) {
                found.put(rule, value());
            } else {
                deeper.add(rule);
            }
        }
        if (deeper.isEmpty() || !parser.currentToken().isStructStart()) {
            parser.skipChildren();
            return;
        }
        boolean object = parser.isExpectedStartObjectToken();
        for (int index = 0; !parser.nextToken().isStructEnd(); index++) {
            Object step = object ? parser.currentName() : (Object) index;
            if (object) {
                parser.nextToken();
            }
            List<JsonRule> following = new ArrayList<>();
            for (JsonRule rule : deeper) {
                if (rule.path().get(depth).equals(step)) {
                    following.add(rule);
                }
            }
            visit(following, depth + 1);
        }
    }

    private JsonRule.Value value() {
        return switch (parser.currentToken()) {
            case VALUE_STRING -> new JsonRule.Value(JsonRule.Type.STRING, parser.getString());
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
                new JsonRule.Value(JsonRule.Type.NUMBER, parser.getDecimalValue());
            case VALUE_TRUE, VALUE_FALSE -> new JsonRule.Value(JsonRule.Type.BOOLEAN, parser.getBooleanValue());
            case START_ARRAY -> new JsonRule.Value(JsonRule.Type.ARRAY, null);
            case START_OBJECT -> new JsonRule.Value(JsonRule.Type.OBJECT, null);
            default -> new JsonRule.Value(JsonRule.Type.NULL, null);
        };
    }
}

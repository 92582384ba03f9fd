package com.vitrinaengine.store;

import static java.util.Objects.requireNonNull;

import com.vitrinaengine.core.Phrase;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JacksonModule;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/** The JSON mappers. Input is bounded in depth, and a repeated key is an error. */
public final class Json {
    public static final int MAX_DEPTH = 20;

    public static final JsonMapper MAPPER = JsonMapper.builder(tools.jackson.core.json.JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_DEPTH)
                            .build())
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .build())
            .build();

    /** For the API's answers, webhooks and --json: members in snake_case, and enum constants in lower case. */
    public static final JsonMapper PUBLIC = MAPPER.rebuild()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .build();

    /** With this module, a {@link Phrase} keeps its code and arguments, and so can still be translated. */
    public static final JacksonModule WHOLE_PHRASES = new SimpleModule()
            .addSerializer(Phrase.class, new ValueSerializer<>() {
                @Override
                public void serialize(Phrase phrase, JsonGenerator out, SerializationContext context) {
                    context.writeValue(out, phrase.toList());
                }
            })
            .addDeserializer(Phrase.class, new ValueDeserializer<>() {
                @Override
                public Phrase deserialize(JsonParser in, DeserializationContext context) {
                    return Phrase.fromList(context.readValue(in, List.class), text -> text);
                }
            });

    /** For records in the database. */
    public static final JsonMapper STORED =
            MAPPER.rebuild().addModule(WHOLE_PHRASES).build();

    private Json() {}

    public static String write(Object value) {
        return MAPPER.writeValueAsString(value);
    }

    /** An object from alternating keys and values, in that order. */
    public static Map<String, @Nullable Object> object(@Nullable Object... pairs) {
        JsonObject object = new JsonObject();
        for (int i = 0; i < pairs.length; i += 2) {
            object.with((String) requireNonNull(pairs[i]), pairs[i + 1]);
        }
        return object;
    }
}

package com.vitrinaengine.monitors.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.store.Json;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class MonitorSpecTest {
    /** In normal form, with a value for every key. */
    private static final Map<String, Object> GIVEN = Map.ofEntries(
            Map.entry("name", "Shop"),
            Map.entry("url", "https://shop.example/"),
            Map.entry("type", "http"),
            Map.entry("interval", "5m"),
            Map.entry("confirm_after", 3),
            Map.entry("slow_after", "2s"),
            Map.entry("depends_on", List.of("Database")),
            Map.entry("tags", List.of("web")),
            Map.entry("locations", List.of("paris")),
            Map.entry("channels", List.of("mail")),
            Map.entry("paused", true),
            Map.entry("note", "Call the host."),
            Map.entry("public_name", "Our shop"));

    private final MonitorSpec shop = MonitorSpec.read(MonitorSpec.fields(Node.of(GIVEN)));
    private final MonitorSpec heartbeat =
            MonitorSpec.read(fields("name", "Backup", "type", "heartbeat", "period", "1d"));

    @ParameterizedTest
    @EnumSource
    void everyKeyIsWrittenAsItWasRead(MonitorKey key) {
        assertThat(shop.document().get(key.key())).isNotNull().isEqualTo(GIVEN.get(key.key()));
    }

    @Test
    void anEditKeepsTheKeysThatItDoesNotName() {
        assertThat(shop.edit(fields())).isEqualTo(shop);
    }

    @Test
    void nullsResetEveryOption() {
        Map<String, @Nullable Object> nulls = Json.object();
        MonitorSpec.OPTIONS.forEach(key -> nulls.put(key, null));

        assertThat(shop.edit(MonitorSpec.fields(Node.of(nulls))))
                .isEqualTo(MonitorSpec.named(shop.url()).withName("Shop"));
    }

    @Test
    void theOrderOfChannelsAndParentsDoesNotMatter() {
        assertThat(shop.edit(fields("channels", List.of("b", "a"), "depends_on", List.of("d", "c"))))
                .isEqualTo(shop.edit(fields("channels", List.of("a", "b"), "depends_on", List.of("c", "d"))));
    }

    @Test
    void aHeartbeatTakesBackItsOwnDocument() {
        assertThat(heartbeat.edit(MonitorSpec.fields(Node.of(heartbeat.document()))))
                .isEqualTo(heartbeat);
    }

    @ParameterizedTest
    @CsvSource({"interval, 5m", "confirm_after, 2", "slow_after, 20s", "locations, paris"})
    void aHeartbeatRefusesASchedule(String key, String value) {
        InvalidInput refusal = catchThrowableOfType(InvalidInput.class, () -> heartbeat.edit(fields(key, value)));

        assertThat(refusal.located()).hasToString(key + ": A check of the type heartbeat has no such setting.");
    }

    @Test
    void aDomainThatBecomesASiteLosesItsFixedSchedule() {
        MonitorSpec domain = MonitorSpec.read(fields("name", "Ours", "url", "domain:example.com"));

        assertThat(domain.edit(fields("url", "https://example.com/")).schedule())
                .isEqualTo(new CheckSchedule(1, null, null, List.of()));
    }

    private static Fields fields(@Nullable Object... keysAndValues) {
        return MonitorSpec.fields(Node.of(Json.object(keysAndValues)));
    }
}

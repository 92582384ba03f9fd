package com.vitrinaengine.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.importer.Sources;
import com.vitrinaengine.importer.translation.ImportPlan;
import com.vitrinaengine.monitors.spec.MonitorDefaults;
import com.vitrinaengine.store.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InputLimitsTest {
    private final AtomicLong cpu = new AtomicLong();
    private final InputBudget smallHeap = new InputBudget(1 << 20, cpu::get);

    @TempDir
    Path directory;

    @Test
    void aFileOverASixteenthOfTheHeapIsRefusedWithAdvice() throws IOException {
        Path file = Files.write(directory.resolve("large"), new byte[65_537]);

        assertThatThrownBy(() -> smallHeap.read(file)).hasMessageContainingAll("heap of 1 MB", "-Xmx");
    }

    @Test
    void theValuesOfAllFilesCountTogether() {
        byte[] half = ("x-a: [" + "a,".repeat(3000) + "]").getBytes(UTF_8);
        List<ConfigFile> files = List.of(new ConfigFile("one", half), new ConfigFile("two", half));

        assertThatThrownBy(() -> new ConfigReader(Map.of(), Set.of(), smallHeap).read(files))
                .hasMessageStartingWith("two:")
                .hasMessageContaining("4,096 values");
    }

    @Test
    void jsonIsRefusedAsItsValuesAreCounted() {
        assertThatThrownBy(() -> JsonTree.read(Json.MAPPER.createParser("[" + "1,".repeat(5000)), smallHeap))
                .hasMessageContaining("4,096 values");
    }

    @Test
    void itemsThatAreSlowToReadEndTheReading() {
        IntStream.range(0, 100_000).forEach(quick -> smallHeap.requireTimeForItem());
        cpu.addAndGet(Duration.ofSeconds(11).toNanos());

        assertThatThrownBy(smallHeap::requireTimeForItem).hasMessageContaining("far longer than usual");
    }

    @Test
    void anyNumberOfUsualItemsIsGivenItsTime() {
        assertThatCode(() -> IntStream.range(0, 100_000).forEach(item -> {
                    cpu.addAndGet(500_000);
                    smallHeap.requireTimeForItem();
                }))
                .doesNotThrowAnyException();
    }

    @Test
    void oneHugeYamlValueIsRefused() {
        assertThatThrownBy(() -> config("x-a: " + "a".repeat(2_200_000))).hasMessageContaining("2,000,000 characters");
    }

    @Test
    void aMappingOfThousandsOfUnknownKeysIsRefusedAtTheFirst() {
        String keys = IntStream.range(0, 5000).mapToObj("k%d: 1\n"::formatted).collect(Collectors.joining());

        assertThatThrownBy(() -> config(keys))
                .hasMessageContaining("\"k0\" is unknown")
                .hasMessageNotContaining("k1");
    }

    @Test
    void aHugeListOfDaysIsRefusedBeforeItIsParsed() {
        String window =
                "maintenance: [{name: a, at: '02:00', duration: 1h, days: 'mon%stue'}]".formatted(" ".repeat(1000));

        assertThatThrownBy(() -> config(window)).hasMessageContaining("500 characters");
    }

    @Test
    void anImportedItemWithAHugeValueIsRefusedAlone() throws IOException {
        ImportPlan plan = imported(
                "{\"checks\": [{\"name\": \"a\", \"grace\": 60, \"ping_url\": \"%s\"}, {\"name\": \"b\", \"desc\": \"%<s\"}]}"
                        .formatted("x".repeat(30_000)));

        assertThat(plan.config().monitors())
                .singleElement()
                .matches(it -> it.name().equals("b"));
        assertThat(plan.notes().get(0).toString()).contains("20,000 characters");
    }

    @Test
    void aGatusEndpointWithThousandsOfConditionsIsRefused() throws IOException {
        ImportPlan plan = imported(
                "endpoints:\n- url: https://a.test\n  conditions:\n" + "  - '[STATUS] == 200'\n".repeat(20_000));

        assertThat(plan.notes().get(0).toString()).contains("200 conditions");
    }

    @Test
    void aTableOfOverAThousandColumnsIsRefused() {
        assertThatThrownBy(() -> imported("name,url" + ",x".repeat(1000) + "\na,https://a.test\n"))
                .isInstanceOf(InvalidInput.class)
                .hasMessageContaining("1,000 columns");
    }

    private static Config config(String yaml) {
        return Config.examine("config", yaml.getBytes(UTF_8), Map.of());
    }

    private ImportPlan imported(String content) throws IOException {
        return Sources.read(
                Sources.at(List.of(Files.writeString(directory.resolve("file"), content))),
                Map.of(),
                MonitorDefaults.NONE);
    }
}

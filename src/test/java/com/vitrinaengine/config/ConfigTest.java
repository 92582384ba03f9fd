package com.vitrinaengine.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.vitrinaengine.alerting.channels.types.Webhook;
import com.vitrinaengine.core.InvalidInput;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ConfigTest {
    private static final String CLEAN = """
            monitors:
              - name: Café
                url: https://shop.example/health
                interval: 5m
                expect_status: 200-299,401
                verify_tls: false
                tags: [a]
            """;

    @Test
    void theExampleIsValid() {
        Config example = Config.read(
                ConfigFile.at(Path.of("vitrina.example.yaml")),
                Map.of("OPS_SECRET", Webhook.newSecret()),
                Set.of(Config.Demand.VARIABLES_SET));

        assertThat(example.monitors()).hasSizeGreaterThan(1);
        assertThat(example.foreignChannels()).isEmpty();
    }

    static Stream<byte[]> asPeopleSaveIt() {
        return Stream.of(
                ("\uFEFF" + CLEAN.replace("\n", "  \r\n\r\n")).getBytes(UTF_8),
                CLEAN.getBytes(StandardCharsets.UTF_16),
                ("# Our sites\n---\n"
                                + CLEAN.replace("monitors", "Monitors")
                                        .replace("verify_tls: false", "Verify-TLS: No")
                                        .replace("[a]", "a")
                                + "  -\n---\n")
                        .getBytes(UTF_8),
                CLEAN.replace("200-299,401", "[2xx, 401]")
                        .replace("5m", "300 s")
                        .replace("https://shop", "SHOP")
                        .getBytes(UTF_8),
                ("x-usual: &usual {interval: 1h, verify_tls: false}\n"
                                + CLEAN.replace("verify_tls: false", "<<: *usual"))
                        .getBytes(UTF_8),
                "{\n\t\"monitors\": [\n\t\t{\"name\": \"Caf\\u00e9\", \"url\": \"https:\\/\\/shop.example/health\", \"interval\": \"5m\",\n\t\t\"expect_status\": \"200-299,401\", \"verify_tls\": false, \"tags\": [\"a\"]}\n\t]\n}"
                        .getBytes(UTF_8));
    }

    @ParameterizedTest
    @MethodSource("asPeopleSaveIt")
    void otherSpellingsGiveTheSameMonitors(byte[] file) {
        assertThat(parse(file, Map.of()).monitors()).isEqualTo(parse(CLEAN).monitors());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            intervall: 5m             | line 4: The key "intervall" is unknown. The nearest known key is "interval".
            interval: 30s             | line 4: interval: The interval must be at least 1m
            interval: 90s             | whole minutes
            interval: 60              | with a unit
            timeout: 1m               | line 4: timeout: A timeout must be from 100ms to 45s
            url: https://b.example    | line 4: url: The key is given twice.
            confirm_after: 0          | from 1 to 100
            expect_status: 299-200    | backwards
            contains: {a: b}          | needs quotes
            contains: ${MISSING}      | line 4: The environment variable MISSING is not set.
            tags: [a                  | begins on line 4
            tags: *nowhere            | no anchor
            """)
    void anErrorNamesThePlaceAndTheCause(String line, String message) {
        assertThatThrownBy(() -> parse("monitors:\n  - name: a\n    url: a.example\n    " + line + "\n"))
                .hasMessageStartingWith("v.yaml: line ")
                .hasMessageContaining(message);
    }

    @Test
    void severalErrorsAreReportedTogetherWithoutTheSecrets() {
        assertThatThrownBy(() -> parse("""
                channels:
                  - {name: ops, url: hooks.example, secret: hunter2}
                monitors:
                  - {name: a, url: "https://me:hunter2@a.example"}
                  - {url: b.example}
                  - {name: c, url: c.example}
                  - {name: c, url: d.example}
                """))
                .hasMessageContainingAll(
                        "line 2: secret",
                        "line 4: url",
                        "line 5: name: A monitor needs a name",
                        "line 7: name: The monitor on line 6")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aVariableIsAValueAndNeverSyntax() {
        byte[] file = "monitors:\n  - name: ${NAME} $${KEPT} $5\n    url: a.example\n".getBytes(UTF_8);

        assertThat(parse(file, Map.of("NAME", "a: [b] # $1")).monitors().get(0).name())
                .isEqualTo("a: [b] # $1 ${KEPT} $5");
    }

    @Test
    void filesPastTheLimitsAreRefused(@TempDir Path directory) throws IOException {
        String bomb = "x-0: &a0 [a, a, a, a, a, a, a, a, a, a]\n"
                + IntStream.range(1, 12)
                        .mapToObj(i -> "x-%d: &a%d [%s]\n".formatted(i, i, ("*a" + (i - 1) + ",").repeat(10)))
                        .collect(Collectors.joining());
        Path huge = directory.resolve("huge.yaml");
        try (RandomAccessFile file = new RandomAccessFile(huge.toFile(), "rw")) {
            file.setLength(65 << 20);
        }

        assertThatThrownBy(() -> parse(bomb)).hasMessageContaining("aliases");
        assertThatThrownBy(() -> parse("[".repeat(100_000))).hasMessageContaining("nested");
        assertThatThrownBy(() -> ConfigFile.at(huge)).hasMessageContaining("64 MiB");
        assertThatThrownBy(() -> parse(CLEAN.getBytes(ISO_8859_1), Map.of())).hasMessageContaining("UTF-8");
    }

    @Property(seed = "8", tries = 2000)
    void aDamagedFileIsReadOrRefusedButNeverCrashes(@ForAll long seed) {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder(CLEAN);
        String syntax = ":-[]{}&*!|>'\"%@#,?\t\n \\$<";
        IntStream.rangeClosed(0, random.nextInt(3))
                .forEach(i ->
                        text.insert(random.nextInt(text.length()), syntax.charAt(random.nextInt(syntax.length()))));
        try {
            assertThat(parse(text.toString()).monitors()).hasSizeLessThanOrEqualTo(1);
        } catch (InvalidInput refused) {
            assertThat(refused).hasMessageStartingWith("v.yaml: ");
        }
    }

    private static Config parse(String text) {
        return parse(text.getBytes(UTF_8), Map.of());
    }

    private static Config parse(byte[] content, Map<String, String> environment) {
        return Config.read(
                List.of(new ConfigFile("v.yaml", content)), environment, Set.of(Config.Demand.VARIABLES_SET));
    }
}

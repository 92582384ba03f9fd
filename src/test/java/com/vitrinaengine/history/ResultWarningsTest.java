package com.vitrinaengine.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Facts;
import com.vitrinaengine.core.check.Result;
import com.vitrinaengine.core.check.ResultDocument;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.core.check.Warning;
import com.vitrinaengine.results.ResultRecorder;
import com.vitrinaengine.results.UnstoredResult;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Site;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.node.ObjectNode;

@OnEachDatabase
class ResultWarningsTest {
    private static final String WARNED = "[{\"code\":\"rule_failed\",\"message\":\"A text is missing.\"}]";

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private final String url = "http://127.0.0.1:" + Site.closedPort() + "/";
    private String monitor;

    @BeforeEach
    void recordResultsWithAndWithoutAWarning() {
        monitor = fixture.start().monitor(url, "on_rule_failure", "warn");
        record(1, result(List.of()));
        fixture.time.pass(Duration.ofMinutes(1));
        record(2, warned());
    }

    @Test
    void historyKeepsEachResultsWarningsThroughCompaction() {
        fixture.time.pass(Duration.ofHours(3));
        fixture.tidy();

        assertThat(storedWarnings()).containsExactly(WARNED, "[]");
    }

    @Test
    void aResultWhoseWarningsAreDamagedIsStillShown() {
        try (Database database = fixture.database()) {
            database.update(handle -> handle.execute("UPDATE findings SET warnings = '[null'"));
        }

        assertThat(storedWarnings()).containsExactly("[]", "[]");
    }

    @Test
    void aResultInAnEventOfAnEarlierReleaseHasNoWarnings() {
        ObjectNode stored = Json.STORED.valueToTree(ResultDocument.of(warned()));
        stored.remove("warnings");

        assertThat(Json.STORED.treeToValue(stored, ResultDocument.class).warnings())
                .isEmpty();
    }

    private List<String> storedWarnings() {
        return fixture.client
                .get(monitor + "/results")
                .json()
                .get("items")
                .valueStream()
                .map(it -> it.get("warnings").toString())
                .toList();
    }

    private Result warned() {
        return result(List.of(new Warning(Warning.Code.RULE_FAILED, Phrase.verbatim("A text is missing."))));
    }

    private Result result(List<Warning> warnings) {
        Facts facts = Facts.NONE.withWarnings(warnings);
        return new Result(
                fixture.time.now(),
                null,
                Timings.NOTHING_SENT,
                new Result.Finding(url, "local", null, Phrase.verbatim("Answered."), 200, null, null, facts));
    }

    private void record(long sequence, Result result) {
        UnstoredResult entry =
                new UnstoredResult(1, sequence, result, Duration.ofSeconds(10), 0, 1, Duration.ofMinutes(1));
        try (Database database = fixture.database()) {
            database.update(handle -> ResultRecorder.record(handle, List.of(entry), fixture.time.now()));
        }
    }
}

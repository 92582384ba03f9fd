package com.vitrinaengine.core.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.vitrinaengine.core.InvalidInput;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FieldsTest {
    private static final List<String> KEYS = List.of("name", "tags", "time_zone", "to");

    @Test
    void keysAreReadInAnyCaseAndWithHyphensOrSpaces() {
        assertThat(fields("Time-Zone", "UTC").keys()).containsExactly("time_zone");
        assertThat(fields(" time zone ", "UTC").optional("time_zone", Fields::name))
                .contains("UTC");
    }

    @Test
    void anUnknownKeyIsRefusedWithTheNearestKnownOne() {
        assertThat(refusal(() -> fields("name", "a", "tgas", "b")))
                .isEqualTo("line 3: The key \"tgas\" is unknown. The nearest known key is \"tags\".");
    }

    @Test
    void aKeyThatHoldsTheWordOrIsHeldByItCountsAsNearer() {
        assertThat(Fields.nearest("time", List.of("tile", "times"))).isEqualTo("times");
        assertThat(Fields.nearest("times", List.of("tiles", "time"))).isEqualTo("time");
    }

    @Test
    void aKeyGivenTwiceIsRefused() {
        assertThat(refusal(() -> fields("name", "a", "NAME", "b"))).isEqualTo("line 3: name: The key is given twice.");
    }

    @Test
    void onlyAMappingHasFields() {
        assertThat(refusal(() -> new Fields(new Node.Scalar("a", 7), "A page", KEYS)))
                .isEqualTo("line 7: A page must be a set of keys and values, such as name.");
    }

    @Test
    void aMissingKeyIsReportedAtTheLineOfItsMapping() {
        assertThat(refusal(() -> fields().required("name", Fields::name, null)))
                .isEqualTo("line 1: name: A page needs a name.");
        assertThat(refusal(() -> fields().required("tags", Fields::name, null))).endsWith("A page needs \"tags\".");
        assertThat(refusal(() -> fields().required("to", Fields::name, null))).endsWith("A page needs \"to\".");
    }

    @Test
    void anEditMayLeaveOutARequiredKeyButNotEmptyIt() {
        assertThat(fields().required("name", Fields::name, "old")).isEqualTo("old");
        assertThat(fields("name", "new").required("name", Fields::name, "old")).isEqualTo("new");
        assertThat(refusal(() -> fields("name", null).required("name", Fields::name, "old")))
                .isEqualTo("line 2: name: A page needs a name.");
    }

    @Test
    void anAbsentKeyKeepsItsValue() {
        assertThat(fields().value("name", Fields::name, "old", "standard")).isEqualTo("old");
        assertThat(fields().valueOrNull("name", Fields::name, "old")).isEqualTo("old");
        assertThat(fields().list("tags", Fields::name, 2, List.of("old"))).containsExactly("old");
    }

    @Test
    void aNullResetsItsKey() {
        Fields fields = fields("name", null, "tags", null);
        assertThat(fields.value("name", Fields::name, "old", "standard")).isEqualTo("standard");
        assertThat(fields.valueOrNull("name", Fields::name, "old")).isNull();
        assertThat(fields.list("tags", Fields::name, 2, List.of("old"))).isEmpty();
    }

    @Test
    void aLoneValueIsAListOfOne() {
        assertThat(fields("tags", "a").list("tags", Fields::name, 2)).contains(List.of("a"));
    }

    @Test
    void aListLosesItsRepeats() {
        assertThat(fields("tags", List.of("b", "a", " b")).list("tags", Fields::name, 3))
                .contains(List.of("b", "a"));
    }

    @Test
    void aListPastItsLimitIsRefused() {
        assertThat(refusal(() -> fields("tags", List.of("a", "b", "c")).list("tags", Fields::name, 2)))
                .isEqualTo("line 2: tags: The list is longer than the limit of 2.");
    }

    @Test
    void namedTextsAreReadFromMappingsAndFromLines() {
        Node empty = new Node.Mapping(List.of(new Node.Pair("Vary", 0, Node.of(null))), 0);
        Node items = new Node.Sequence(List.of(Node.of(Map.of("Age", "1")), Node.of("Via: cdn"), empty), 0);
        assertThat(fields("tags", items).namedTexts("tags", text -> text, 3))
                .contains(List.of("Age: 1", "Via: cdn", "Vary: "));
    }

    @Test
    void aListIsRefusedWhereOneValueIsExpected() {
        assertThat(refusal(() -> fields("name", List.of("a")).optional("name", Fields::name)))
                .startsWith("name: A single value is expected here.");
    }

    @Test
    void aParsersRefusalGetsTheKeyAndTheValuesLine() {
        assertThat(refusal(() -> fields("name", new Node.Scalar("maybe", 9)).optional("name", Fields::flag)))
                .isEqualTo("line 9: name: \"maybe\" is neither true nor false.");
    }

    @Test
    void workWithinAKeyIsRefusedUnderThatKey() {
        Fields fields = fields("name", "a");
        assertThat(fields.within("name", () -> Fields.name(" b"))).isEqualTo("b");
        assertThat(refusal(() -> fields.within("name", () -> Fields.name(""))))
                .startsWith("line 2: name: It must have");
    }

    @Test
    void aVariableThatIsNotSetCanBeExaminedButNotRead() {
        Fields fields = fields("name", new Node.Unset("${A}/x", "A", 5), "to", "b");
        assertThat(fields.unset("name")).contains("${A}/x");
        assertThat(fields.unset("to")).isEmpty();
        assertThat(fields.unset("tags")).isEmpty();
        assertThat(refusal(() -> fields.optional("name", Fields::name)))
                .isEqualTo("line 5: The environment variable A is not set. For the text itself, write $${A}.");
    }

    @Test
    void aCostlyReadingIsMadeOnceForEachReader() {
        Fields fields = fields();
        AtomicInteger readings = new AtomicInteger();
        assertThat(List.of("a", "a", "b"))
                .map(reader -> (Object) fields.once(reader, () -> Optional.of(readings.incrementAndGet()))
                        .orElseThrow())
                .containsExactly(1, 1, 2);
    }

    @Test
    void proseKeepsItsLinesWithOneKindOfLineEnd() {
        assertThat(Fields.prose(9).apply(" a\r\nb\tc \n")).isEqualTo("a\nb c");
    }

    @ParameterizedTest
    @ValueSource(strings = {" \n", "abcd"})
    void proseIsNeitherBlankNorTooLong(String text) {
        assertThatThrownBy(() -> Fields.prose(3).apply(text)).isInstanceOf(InvalidInput.class);
    }

    @Test
    void aNameHasAtMost200Characters() {
        assertThat(Fields.name("x".repeat(200))).hasSize(200);
        assertThatThrownBy(() -> Fields.name("x".repeat(201))).hasMessage("It must have 1 to 200 characters.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a\nb", "a\uD800"})
    void aNameHasNoControlCharacterOrHalfAPair(String text) {
        assertThatThrownBy(() -> Fields.name(text)).hasMessage("It must be one line, without control characters.");
    }

    @Test
    void flagsAreReadAsYamlAndSpreadsheetsWriteThem() {
        assertThat(List.of("TRUE", " yes", "y", "on", "1", "1.0")).allMatch(Fields::flag);
        assertThat(List.of("False", "no", "n", "off", "0", "0.0")).noneMatch(Fields::flag);
    }

    @Test
    void aWholeNumberMayBeAtEitherBoundAndHaveZeroDecimals() {
        assertThat(List.of("1", " 5.00")).map(Fields.integer(1, 5)).containsExactly(1, 5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "6", "1.5", "two"})
    void anyOtherNumberIsRefused(String text) {
        assertThatThrownBy(() -> Fields.integer(1, 5).apply(text))
                .hasMessageEndingWith("is not a whole number from 1 to 5.");
    }

    @Test
    void aDurationIsHeldToItsBounds() {
        var parser = Fields.duration(Duration.ofSeconds(1), Duration.ofMinutes(1));
        assertThat(parser.apply("30s")).hasSeconds(30);
        assertThatThrownBy(() -> parser.apply("2m")).isInstanceOf(InvalidInput.class);
    }

    /** A mapping on line 1, with its keys on the lines that follow. */
    private static Fields fields(@Nullable Object... keysAndValues) {
        List<Node.Pair> pairs = new ArrayList<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            Object value = keysAndValues[i + 1];
            pairs.add(new Node.Pair(
                    String.valueOf(keysAndValues[i]), 2 + i / 2, value instanceof Node node ? node : Node.of(value)));
        }
        return new Fields(new Node.Mapping(pairs, 1), "A page", KEYS);
    }

    private static String refusal(ThrowingCallable reading) {
        return catchThrowableOfType(InvalidInput.class, reading).located().toString();
    }
}

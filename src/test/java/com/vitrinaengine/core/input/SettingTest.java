package com.vitrinaengine.core.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.vitrinaengine.core.input.Setting.Secrecy;
import com.vitrinaengine.core.input.Setting.Shape;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SettingTest {
    private static final Setting TEXT = Setting.text("key", "Label", String::strip);

    @Test
    void aTextIsOptionalAndNoSecretUnlessItSaysSo() {
        assertThat(List.of(TEXT, TEXT.required())).map(Setting::isRequired).containsExactly(false, true);
        assertThat(List.of(TEXT, TEXT.as(Secrecy.SECRET), TEXT.as(Secrecy.CREDENTIAL)))
                .map(Setting::isSecret)
                .containsExactly(false, true, true);
    }

    @Test
    void theDescriptionHasTheHintAndTheStandardValue() {
        assertThat(TEXT.description()).isEqualTo("Label.");
        assertThat(TEXT.hinted("A hint.").or("5").description()).isEqualTo("Label. A hint. By default, 5.");
    }

    @Test
    void valuesAreReadInNormalForm() {
        assertThat(read(TEXT, " a ")).isEqualTo("a");
        assertThat(read(Setting.number("key", "Label", 1, 9), "7.0")).isEqualTo("7");
        assertThat(read(Setting.flag("key", "Label", true), "off")).isEqualTo(false);
        assertThat(read(TEXT.as(Shape.WORDS), List.of(" 200", "301"))).isEqualTo("200,301");
    }

    @Test
    void aMapIsReadFromLinesThatMayLackAValue() {
        assertThat(read(TEXT.as(Shape.MAP), List.of("Link: a:b", "Age"))).isEqualTo(Map.of("Link", "a:b", "Age", ""));
    }

    @Test
    void aMapRefusesANameGivenTwiceInAnyCase() {
        assertThatThrownBy(() -> read(TEXT.as(Shape.MAP), List.of("Age: 1", "age: 2")))
                .hasMessage("\"age\" is given twice.");
    }

    @ParameterizedTest
    @EnumSource(names = {"RECIPIENTS", "TEXTS", "LIST", "MAP", "RECORDS"})
    void anEmptyListAsksForTheStandardValue(Shape shape) {
        assertThat(read(TEXT.as(shape), List.of())).isNull();
    }

    @ParameterizedTest
    @CsvSource({"TEXTS, 20", "LIST, 20", "MAP, 20", "WORDS, 50", "RECIPIENTS, 50", "RECORDS, 100"})
    void eachShapeLimitsItsItems(Shape shape, int limit) {
        List<Integer> items = IntStream.rangeClosed(0, limit).boxed().toList();
        assertThat(read(TEXT.as(shape), items.subList(0, limit))).isNotNull();
        assertThatThrownBy(() -> read(TEXT.as(shape), items)).hasMessageContaining("longer than the limit of " + limit);
    }

    @ParameterizedTest
    @EnumSource
    void aShapeFitsWhatItReadsAndNoNumbers(Shape shape) {
        assertThat(read(TEXT.as(shape), "1")).isNotNull().matches(shape::fits);
        assertThat(List.of(1, List.of(1), Map.of("a", 1))).noneMatch(shape::fits);
    }

    @Test
    void recipientsAndWordsStayOnOneLine() {
        assertThat(Arrays.stream(Shape.values()).filter(Shape::hasLines))
                .containsOnly(Shape.TEXTS, Shape.LIST, Shape.MAP, Shape.RECORDS);
    }

    @Test
    void aPatternMustMatchAllOfTheStrippedText() {
        var digits = Setting.matching("\\d+", "Give digits.");
        assertThat(digits.apply(" 12 ")).isEqualTo("12");
        assertThatThrownBy(() -> digits.apply("12a")).hasMessage("Give digits.");
    }

    private static @Nullable Object read(Setting setting, Object value) {
        return setting.read(new Fields(Node.of(Map.of("key", value)), "A thing", List.of("key")))
                .orElse(null);
    }
}

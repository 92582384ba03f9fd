package com.vitrinaengine.check.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.re2j.Matcher;
import com.ibm.icu.lang.UCharacter;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.net.exchange.Exchange;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PatternsTest {
    private static final int LAST_FOLDED_IN_BRACKETS = 0x1044F;

    /** The letters that have another case, by their folded form. */
    private static final ListMultimap<Integer, Integer> CASES = cases();

    @Test
    void theUsualRangeForVietnameseMatchesInAnyCase() {
        String pattern = "(?i)Xin chào [a-zÀ-ỹ]+$";

        assertThat(Patterns.parse(pattern)).isEqualTo(pattern);
        assertThat(Patterns.of(pattern).matches("XIN CHÀO Việt")).isTrue();
        assertThat(Patterns.of(pattern).matches("xin chào 123")).isFalse();
    }

    @Test
    void everyLetterMatchesItsOtherCasesAndNotItsNeighbours() {
        assertThat(CASES.values()).hasSizeGreaterThan(2800).contains(0x1C80, 0x1C88, 0xA64B);
        for (int letter : CASES.values()) {
            List<Integer> cases = CASES.get(fold(letter));
            List<Integer> others = List.of(letter - 1, letter + 1, 0x1C80).stream()
                    .filter(it -> !cases.contains(it))
                    .toList();
            String page = text(cases) + text(others);
            String escaped = "\\x{" + Integer.toHexString(letter) + "}";

            assertThat(found("(?i)" + escaped, page)).as(escaped).isEqualTo(cases);
            if (letter <= LAST_FOLDED_IN_BRACKETS) {
                assertThat(found("(?i)[" + escaped + "]", page)).as(escaped).isEqualTo(cases);
                assertThat(found("(?i)[^" + escaped + "]", page)).as(escaped).isEqualTo(others);
            }
        }
    }

    @Test
    void aRangeMayCrossAnyCodePoint() {
        for (int first = 0; first < Character.MAX_CODE_POINT; first += 0x1000) {
            String range = "(?i)[\\x{%x}-\\x{%x}]".formatted(first, first + 0xFFF);
            assertThat(Patterns.of(range).matches(Character.toString(first + 1)))
                    .as(range)
                    .isTrue();
        }
    }

    @Test
    void aUnicodeClassTakesEveryCaseOfItsLetters() {
        String page = text(CASES.values().stream().sorted().toList());
        for (String name : List.of("L", "Lu", "Ll", "Lt", "Cyrillic", "Greek", "Latin", "Georgian", "Cherokee")) {
            List<Integer> expected = found("\\p{" + name + "}", page).stream()
                    .flatMap(letter -> CASES.get(fold(letter)).stream())
                    .distinct()
                    .sorted()
                    .toList();

            assertThat(found("(?i)\\p{" + name + "}", page))
                    .as(name)
                    .isNotEmpty()
                    .isEqualTo(expected);
            assertThat(found("(?i)[^\\P{" + name + "}]", page)).as(name).isEqualTo(expected);
        }
    }

    @Test
    void ignoreCaseFindsEveryLetterInItsOtherCases() {
        List<Integer> letters = List.copyOf(CASES.values());
        SearchText sought = new SearchText(text(letters), true);
        String page = text(letters.stream().map(PatternsTest::fold).toList());

        assertThat(TextSearch.find(Set.of(sought), page)).containsExactly(sought);
    }

    @Test
    void nestedRepetitionsAreRefusedBeforeTheyAreWrittenOut() {
        for (String pattern : List.of(
                "a{1000}(?i){1000}(?i){1000}",
                "a{1000}\\Q\\E{1000}\\Q\\E{1000}",
                "(".repeat(90) + "a" + "){999,}".repeat(90))) {
            assertThatThrownBy(() -> Patterns.parse(pattern)).hasMessageContaining("repeats too much");
        }
    }

    @Test
    void repetitionsSideBySideAreAddedAndNotMultiplied() {
        assertThat(Patterns.of("(a){100}(b){100}(c){100}").matches("a".repeat(100) + "b".repeat(100) + "c".repeat(100)))
                .isTrue();
    }

    @Test
    void aStoredPatternThatCannotBeCompiledMakesItsResultUnknownWithTheCause() {
        Fault fault = new BodyRules(List.of("((a{999}){999}){999}"), List.of(), List.of())
                .judge("a", Exchange.Extent.WHOLE)
                .orElseThrow();

        assertThat(fault.reason()).isEqualTo(Reason.PROBE_FAULT);
        assertThat(fault.message().toString()).contains("cannot be used", "repeats too much");
    }

    private static List<Integer> found(String pattern, String page) {
        List<Integer> found = new ArrayList<>();
        for (Matcher matcher = Patterns.of(pattern).matcher(page); matcher.find(); ) {
            found.add(page.codePointAt(matcher.start()));
        }
        return found;
    }

    private static String text(List<Integer> codePoints) {
        return codePoints.stream().map(Character::toString).collect(Collectors.joining());
    }

    private static int fold(int codePoint) {
        return UCharacter.foldCase(codePoint, UCharacter.FOLD_CASE_DEFAULT);
    }

    private static ListMultimap<Integer, Integer> cases() {
        ListMultimap<Integer, Integer> cases = ArrayListMultimap.create();
        for (int codePoint = 0; codePoint <= Character.MAX_CODE_POINT; codePoint++) {
            if (fold(codePoint) != codePoint) {
                if (!cases.containsKey(fold(codePoint))) {
                    cases.put(fold(codePoint), fold(codePoint));
                }
                cases.put(fold(codePoint), codePoint);
            }
        }
        return cases;
    }
}

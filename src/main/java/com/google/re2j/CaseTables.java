package com.google.re2j;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;

/** Makes RE2/J's tables of letter case, which are of Unicode 6, agree with {@link Characters}. */
public final class CaseTables {
    private CaseTables() {}

    /** To be called before the first pattern is parsed. */
    public static void correct() {
        // Its rings of three letters or more come before ours, and would not lead back to a letter that has joined one
        // since.
        Arrays.fill(UnicodeTables.CASE_ORBIT, '\0');
        addMissingCases(UnicodeTables.CATEGORIES, UnicodeTables.FOLD_CATEGORIES);
        addMissingCases(UnicodeTables.SCRIPTS, UnicodeTables.FOLD_SCRIPT);
    }

    /** So that {@code (?i)\p{Cyrillic}} takes every case of its letters. A table's rows are a first character, a last one and a stride. */
    private static void addMissingCases(Map<String, int[][]> classes, Map<String, int[][]> otherCases) {
        classes.forEach((name, table) -> {
            CharClass letters = new CharClass();
            for (int[] row : table) {
                for (int letter = row[0]; letter <= Math.min(row[1], Characters.LAST_CASED); letter += row[2]) {
                    for (int other = Unicode.simpleFold(letter); other != letter; other = Unicode.simpleFold(other)) {
                        letters.appendRange(other, other);
                    }
                }
            }
            int[] ends = letters.cleanClass().toArray();
            if (ends.length > 0) {
                otherCases.put(
                        name,
                        IntStream.range(0, ends.length / 2)
                                .mapToObj(range -> new int[] {ends[2 * range], ends[2 * range + 1], 1})
                                .toArray(int[][]::new));
            }
        });
    }
}

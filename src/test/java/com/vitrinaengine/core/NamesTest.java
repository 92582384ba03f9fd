package com.vitrinaengine.core;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamesTest {
    @Test
    void namesAreSortedWithoutRegardToCaseOrAccentsAndNumbersByTheirValue() {
        List<String> names = List.of(
                "9 lives",
                "10.0.0.2",
                "10.0.0.11",
                "eagle",
                "École",
                "Eden",
                "Œuvre",
                "s",
                "s2",
                "S03",
                "s11",
                "sa",
                "Zoo");

        assertThat(Names.sorted(Lists.reverse(names), name -> name)).isEqualTo(names);
    }

    @Test
    void anyTwoNumbersAreSortedByTheirValue() {
        Random random = new Random(1);
        for (int i = 0; i < 1000; i++) {
            long one = random.nextLong() >>> random.nextInt(1, 64);
            long other = random.nextLong() >>> random.nextInt(1, 64);

            assertThat(Integer.signum(Names.ORDER.compare("s" + one + "x", "s" + other + "x")))
                    .isEqualTo(Long.compare(one, other));
        }
    }

    /** These values are in databases: another result needs a migration. */
    @ParameterizedTest
    @CsvSource({
        "École 7, ecole 7, ecole 017",
        "STRAẞE 0012, strasse 0012, strasse 0212",
        "İzmir Łódź, izmir lodz, izmir lodz",
        "ΟΔΌΣ, οδοσ, οδοσ",
        "ｓ０, s0, s010",
        "हिंदी, हिंदी, हिंदी"
    })
    void theStoredKeysStayTheSame(String name, String folded, String sortKey) {
        assertThat(List.of(Names.fold(name), Names.sortKey(name))).containsExactly(folded, sortKey);
    }
}

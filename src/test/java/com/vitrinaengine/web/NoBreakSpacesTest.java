package com.vitrinaengine.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NoBreakSpacesTest {
    /** An underscore marks each space that must not break. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "<p>Le canal «_Équipe_»_: prêt_; vraiment_? Oui_!</p>",
                "<p>Down for 1_h 46_s, 12_ms, 3_j, 99,9_% and 4_Mio</p>",
                "<p>3 sites, 2_days, 4 hosts and ::1</p>",
                "<p><a title=\"a > 5 s : b\">5_s</a></p>",
                "<pre>a ? b : <b>sleep 5 s</b></pre><p>5_s</p>",
                "<textarea>Prix : 5 %</textarea><option>24 h</option><code>a ; b</code>"
            })
    void onlyProseIsBound(String marked) {
        assertThat(NoBreakSpaces.insertInto(marked.replace('_', ' '))).isEqualTo(marked.replace('_', '\u00A0'));
    }

    @Test
    void nothingButSpacesEverChanges() {
        List<String> pieces =
                List.of("<p>", "</p>", "<pre>", "</pre>", "<a b=\"", "\"", ">", " ", "5", "s", ":", "«", "»", "$1");
        Random random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            String html = String.join(
                    "", random.ints(20, 0, pieces.size()).mapToObj(pieces::get).toList());

            assertThat(NoBreakSpaces.insertInto(html).replace('\u00A0', ' ')).isEqualTo(html);
        }
    }
}

package com.vitrinaengine.check.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.check.CheckFixture;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.net.exchange.ResponseHead;
import com.vitrinaengine.testing.Site;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Text is matched as it is written and as it is read. */
class TextVerdictTest {
    @TempDir
    static Path directory;

    private static CheckFixture bench;

    @BeforeAll
    static void open() {
        bench = new CheckFixture(directory, true);
    }

    @AfterAll
    static void close() {
        bench.close();
    }

    static Stream<Arguments> sameText() {
        return Stream.of(
                Arguments.of("l'établissement", "l&#8217;&eacute;tablissement"),
                Arguments.of("l’établissement", "l&#x27;&#233;tablissement"),
                Arguments.of("l'été", "l&#146;&eacutet&eacute"),
                Arguments.of("dégradé", "{\"state\":\"d\\u00e9grad\\u00E9\"}"),
                Arguments.of("😀 a/b", "\\ud83d\\ude00\\na\\/b"),
                Arguments.of("Q & A", "Q \\u0026amp; A"),
                Arguments.of("Terms & Conditions", "Terms &amp;\r\n\t  Conditions"),
                Arguments.of("Terms &amp; Conditions", "Terms &amp; Conditions"),
                Arguments.of("Prix : 5 €", "Prix&nbsp;: 5\u202F&euro;"),
                Arguments.of("say \"hello\"", "say &ldquo;hel&shy;lo&rdquo;"),
                Arguments.of("C:\\new", "C:\\new"));
    }

    @ParameterizedTest
    @MethodSource("sameText")
    void aTextIsFoundHoweverItIsEncodedAndWhereverTheBodyIsCut(String text, String source) {
        for (int padding : new int[] {0, 5120 - source.length() / 3, UndecodedBody.MAX_BYTES - source.length() / 2}) {
            Site site = bench.site(Site.body(200, ".".repeat(padding) + source));

            CheckFixture.expect(bench.check(site.url(), "contains", text), null);
            CheckFixture.expect(bench.check(site.url(), "not_contains", text), Reason.TEXT_FOUND);
        }
    }

    @Test
    void anEscapedTextDoesNotMatchTheMarkupThatItStandsFor() {
        Site site = bench.site(Site.body(200, "<script> a b"));

        CheckFixture.expect(bench.check(site.url(), "not_contains", List.of("&lt;script", "\n\n")), null);
    }

    @Test
    void bytesThatSpellATextCountOnlyInTheBodysOwnCharacterSet() {
        // In Shift JIS, the second byte of this character is an ASCII "A".
        byte[] japanese = "ア".getBytes(Charset.forName("Shift_JIS"));
        Map<String, byte[]> bodies = Map.of("Shift_JIS", japanese, "ISO-8859-1", "é".getBytes(UTF_8));
        bodies.forEach((charset, body) -> {
            TextSearch search = new TextSearch(Set.of(new SearchText(charset.equals("Shift_JIS") ? "A" : "é", false)));
            search.begin(
                    new ResponseHead("1.1", 200, Map.of("content-type", List.of("text/html; charset=" + charset))));
            search.read(ByteBuffer.wrap(body));

            assertThat(search.finish()).as(charset).isEmpty();
        });
    }

    @Test
    void halfOfASurrogatePairIsNoQuestionMark() {
        TextSearch search = new TextSearch(Set.of(new SearchText("Why\ud83d", false)));
        search.begin(new ResponseHead("1.1", 200, Map.of()));
        search.read(ByteBuffer.wrap("Why?".getBytes(UTF_8)));

        assertThat(search.finish()).isEmpty();
    }

    @Test
    void everyTextOfAListCounts() {
        String url = bench.site(Site.body(200, "Cart and checkout")).url();

        CheckFixture.expect(bench.check(url, "contains", List.of("Cart", "checkout")), null);
        CheckFixture.expect(bench.check(url, "contains", List.of("Cart", "Pay")), Reason.TEXT_MISSING, "\"Pay\"");
        CheckFixture.expect(bench.check(url, "not_contains", List.of("Error", "and")), Reason.TEXT_FOUND, "\"and\"");
    }

    @Test
    void letterCaseCountsUnlessItIsIgnoredAndANearMissIsPointedOut() {
        String url =
                bench.site(Site.body(200, "&Eacute;T&Eacute; an der STRASSE")).url();

        CheckFixture.expect(bench.check(url, "contains", "été"), Reason.TEXT_MISSING, "another letter case");
        assertThat(bench.check(url, "contains", "hiver").finding().message().toString())
                .doesNotContain("letter case");
        CheckFixture.expect(bench.check(url, "not_contains", "été"), null);
        CheckFixture.expect(bench.check(url, "contains", List.of("été", "Straße"), "ignore_case", true), null);
        CheckFixture.expect(bench.check(url, "not_contains", "été", "ignore_case", true), Reason.TEXT_FOUND);
    }
}

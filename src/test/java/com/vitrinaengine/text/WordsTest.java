package com.vitrinaengine.text;

import static com.vitrinaengine.text.Words.n;
import static com.vitrinaengine.text.Words.t;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Json;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class WordsTest {
    private static final String ANSWERED = ReleasedPhrases.idOf("The site answered {0}");

    @Test
    void aMessageIsTranslatedWithThePhrasesInItButNotTheTexts() {
        Phrase message = Phrase.of(
                        "The certificate for {0} is not trusted: {1}.", "Down {1} $1", Phrase.of("it is self-signed"))
                .then(Phrase.count(1200, "monitor"));
        assertThat(message)
                .hasToString("The certificate for Down {1} $1 is not trusted: it is self-signed. 1,200 monitors");
        assertThat(inFrench(Json.STORED.readValue(Columns.text(message), Phrase.class)))
                .isEqualTo("Le certificat de Down {1} $1 n’est pas reconnu : il est auto-signé. 1\u202f200 moniteurs");
    }

    @Test
    void aPhraseIsStoredByItsId() {
        assertThat(Columns.text(Phrase.of("The site answered {0}", 503))).isEqualTo("[\"" + ANSWERED + "\",\"503\"]");
    }

    @Test
    void aTextWithoutAnIdIsStoredInTheSameForm() {
        assertThat(Columns.text(Phrase.verbatim("Broken pipe"))).isEqualTo("[\"Broken pipe\"]");
    }

    @Test
    void aSentenceThatAnOldReleaseStoredShowsAsItIs() {
        assertThat(inFrench(Phrase.verbatim("The page lacks \"{0}\"."))).isEqualTo("The page lacks \"{0}\".");
    }

    @Test
    void anArgumentIsUsedOnlyOnceSoThatNestingCannotExplode() {
        Phrase nested = Phrase.verbatim("x");
        for (int i = 0; i < 15; i++) {
            nested = new Phrase("{0}{0}{0}{0}{7}", List.of(nested));
        }
        assertThat(nested).hasToString("x");
    }

    @Test
    void aPluralThatAProbeMadeUpIsNotEvaluated() {
        assertThat(new Phrase("{0, plural, other {{1}{1}{1}}", List.of(2L, "x")))
                .hasToString("{0, plural, other {x}");
    }

    @Test
    void aCountThatAProbeSentWithoutANumberDoesNotThrow() {
        assertThat(new Phrase("count.monitor", List.of("many")).toString()).contains("monitors");
    }

    @Test
    void eachLanguageChoosesItsOwnPlural() {
        assertThat(days("en")).containsExactly("0 days", "1 day", "2 days", "1,200 days");
        assertThat(days("fr")).containsExactly("0 jour", "1 jour", "2 jours", "1\u202f200 jours");
    }

    @Test
    void aLanguageIsReadWithoutItsRegionOrLetterCase() {
        assertThat(Words.parseLanguage(" FR-ca")).isEqualTo("fr");
    }

    @Test
    void aLanguageWithoutACatalogIsRefused() {
        assertThatThrownBy(() -> Words.parseLanguage("xx")).hasMessageStartingWith("\"xx\" is not one of: en, ");
        assertThatThrownBy(() -> Words.parseLanguage("../text/fr")).hasMessageContaining("is not one of");
    }

    @Test
    void aLanguageIsNamedInItsOwnWords() {
        assertThat(List.of(Words.nameOf("en"), Words.nameOf("fr"))).containsExactly("English", "Français");
    }

    /** The id is written out, since released rows depend on how it is made. */
    @Test
    void aPhraseOfAnOldReleaseIsGivenTheIdThatWasMadeFromItsText() {
        assertThat(ANSWERED).isEqualTo("site-answered-a92a7e");
        Phrase old = new Phrase(
                "{0} {1} {2}",
                List.of(
                        new Phrase("The site answered {0}", List.of("503")),
                        new Phrase("{0} status pages", List.of(20L)),
                        Phrase.verbatim("Broken pipe")));
        assertThat(ReleasedPhrases.withIds(old).toList())
                .containsExactly(
                        "{0} {1} {2}",
                        List.of(ANSWERED, "503"), List.of("count.status_page", 20L), List.of("Broken pipe"));
    }

    private static List<String> days(String language) {
        return Words.in(
                language,
                () -> LongStream.of(0, 1, 2, 1200)
                        .mapToObj(count -> n(count, "{0} day", "{0} days"))
                        .toList());
    }

    private static String inFrench(Phrase phrase) {
        return Words.in("fr", () -> t(phrase));
    }
}

package com.vitrinaengine.importer.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.importer.translation.ImportNote;
import com.vitrinaengine.importer.translation.ImportNote.Disposition;
import com.vitrinaengine.importer.translation.ImportPlan;
import com.vitrinaengine.monitors.spec.MonitorDefaults;
import com.vitrinaengine.monitors.spec.MonitorSpec;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UrlListTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "Bakery https://a.example/menu",
                "Bakery: https://a.example/menu",
                "Bakery:https://a.example/menu",
                "Bakery – https://a.example/menu",
                "Bakery -> https://a.example/menu",
                "Bakery\thttps://a.example/menu",
                "Bakery,https://a.example/menu",
                "\"Bakery\",\"https://a.example/menu\"",
                "\"https://a.example/menu\";\"Bakery\"",
                "Bakery (https://a.example/menu)",
                "Bakery <https://a.example/menu>",
                "Bakery « https://a.example/menu »",
                "**Bakery**: `https://a.example/menu`",
                "[Bakery](https://a.example/menu)",
                "- [x] [Bakery](https://a.example/menu \"Its menu\")",
                "<https://a.example/menu|Bakery>",
                "<a class=\"x\" href=\"https://a.example/menu\">Bakery</a>",
                "•Bakery https://a.example/menu",
                "> 12) https://a.example/menu - Bakery",
                "| Bakery | https://a.example/menu |",
                "“https://a.example/menu” Bakery"
            })
    void aNameIsFoundOnEitherSideOfItsUrl(String line) {
        ImportPlan plan = read(line);

        assertThat(plan.config().monitors())
                .extracting(MonitorSpec::name, spec -> spec.url().toString())
                .containsExactly(tuple("Bakery", "https://a.example/menu"));
        assertThat(plan.notes()).extracting(ImportNote::disposition).containsExactly(Disposition.KEPT);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " is ", quoteCharacter = '~', textBlock = """
            https://a.example/wiki/A_(b) is https://a.example/wiki/A_(b)
            (https://a.example/wiki/A_(b)) is https://a.example/wiki/A_(b)
            [A](https://a.example/wiki/A_(b)) is https://a.example/wiki/A_(b)
            [a.example](https://a.example/x) is https://a.example/x
            'a.example'. is https://a.example/
            https://a.example/?ids[] is https://a.example/?ids[]
            https://a.example/?to=https://b.example is https://a.example/?to=https://b.example
            https://a.example/?ids=1,2,3 is https://a.example/?ids=1,2,3
            https://a.example/cart;id=1 is https://a.example/cart;id=1
            <https://a.example/Paris,Texas> is https://a.example/Paris,Texas
            https://a.example/@bob is https://a.example/@bob
            [2001:db8::1]:8443 is https://[2001:db8::1]:8443/
            [http://[2001:db8::1]] is http://[2001:db8::1]/
            Mail: smtp://a.example:587 is smtp://a.example:587
            Zone dns:_dmarc.a.example?type=TXT is dns:_dmarc.a.example?type=TXT
            Acme.io shop https://a.example/shop is https://a.example/shop
            """)
    void whatBelongsToAUrlStaysAndNeedsNoRemark(String line, String url) {
        ImportPlan plan = read(line);

        assertThat(urls(plan)).containsExactly(url);
        assertThat(plan.notes()).extracting(ImportNote::disposition).containsExactly(Disposition.KEPT);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " ; ", quoteCharacter = '~', textBlock = """
            https://a.example/page. ; https://a.example/page ; The final "." was taken off
            https://a.example/page) ; https://a.example/page ; The final ")" was taken off
            "https://a.example/page." ; https://a.example/page ; The final "." was taken off
            https://a.example/A_(b)). ; https://a.example/A_(b) ; The final ")." was taken off
            <https://a.example/Acme_Inc.> ; https://a.example/Acme_Inc. ; ends in ".", which was kept
            http://https://a.example/ ; https://a.example/ ; began with "http://https://"
            https://http//a.example/ ; http://a.example/ ; began with "https://http//"
            https://a.example/menu Bakery ; https://a.example/menu ; no part of the URL
            https://a.example/x,y ; https://a.example/x,y ; kept as a part of its URL
            https://a.example/Smith,John.html ; https://a.example/Smith,John.html ; kept as a part of its URL
            https://a.example/?show=Name,Mail ; https://a.example/?show=Name,Mail ; kept as a part of its URL
            Bakery a.example ; https://a.example/ ; picked from among other words
            Please watch https://a.example/menu for me ; https://a.example/menu ; now its note
            Shop,https://a.example/menu,5,blue ; https://a.example/menu ; other cells
            """)
    void whatIsMendedOrDoubtfulIsSaid(String line, String url, String remark) {
        ImportPlan plan = read(line);

        assertThat(urls(plan)).containsExactly(url);
        assertThat(plan.notes())
                .singleElement()
                .asString()
                .startsWith("changed")
                .contains(remark);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " ; ", textBlock = """
            Ask bob@a.example about version 1.2 ; It holds no URL
            https://a.example/a-very-lo… ; cut short
            https://a.example/price list.pdf ; Words follow its URL
            Old https://a.example/ is now https://b.example/ ; several URLs
            Files ftp://a.example/ ; not a scheme
            """)
    void aRefusedLineIsQuotedWithItsCause(String line, String cause) {
        ImportPlan plan = read("b.example\n" + line);

        assertThat(urls(plan)).containsExactly("https://b.example/");
        assertThat(plan.notes().get(1).toString()).startsWith("refused").contains('"' + line + "\" on line 2", cause);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://me:SECRET@a.example/",
                "Shop me:SECRET@a.example",
                "me:SECRET@a.example",
                "https://me:my SECRET@a.example/",
                "https://me:12,SECRET@a.example/",
                "https://me:a/b,SECRET@a.example/",
                "# https://me:SECRET@a.example/",
                "https://me:a/SECRET@a.example/",
                "https://me:SECRET#1@a.example/",
                "[Shop](https://me:SECRET@a.example/)",
                "https://a.example/ # or https://me:SECRET@a.example/",
                "Shop https://a.example/?token=SECRET"
            })
    void aRefusedLineIsQuotedWithoutItsPassword(String line) {
        ImportPlan plan = read("b.example\n" + line);

        assertThat(urls(plan)).containsExactly("https://b.example/");
        assertThat(plan.notes().get(1).toString()).contains("a.example").doesNotContain("SECRET");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " is named ", quoteCharacter = '~', textBlock = """
            https://a.example/menu,Bakery is named Bakery
            https://a.example/menu;Bakery of Paris is named Bakery of Paris
            https://a.example/menu|Booking.com is named Booking.com
            https://a.example/menu,"Smith, Jones" is named Smith, Jones
            http://https://a.example/menu,Bakery is named Bakery
            Booking.com https://a.example/menu is named Booking.com
            Booking.com,https://a.example/menu is named Booking.com
            https://a.example/menu, Booking.com Ltd is named Booking.com Ltd
            ~#1 Plumber https://a.example/menu~ is named #1 Plumber
            """)
    void aNameThatIsGuessedHasARemark(String line, String name) {
        ImportPlan plan = read(line);
        assertThat(plan.config().monitors())
                .extracting(MonitorSpec::name, spec -> spec.url().toString())
                .containsExactly(tuple(name, "https://a.example/menu"));
        assertThat(plan.notes()).extracting(ImportNote::disposition).containsExactly(Disposition.CHANGED);
    }

    @Test
    void inATableWithoutAHeaderEveryRowEndsItsUrlAtTheSeparator() {
        ImportPlan plan = read("a.example/a,Bakery\na.example/b,florist\na.example/?c=1,2,24h\na.example/x,y,Vet");
        assertThat(plan.config().monitors())
                .extracting(MonitorSpec::name, spec -> spec.url().toString())
                .containsExactly(
                        tuple("Bakery", "https://a.example/a"),
                        tuple("florist", "https://a.example/b"),
                        tuple("24h", "https://a.example/?c=1,2"),
                        tuple("Vet", "https://a.example/x,y"));
    }

    @Test
    void inATableOfSemicolonsACommaBelongsToTheUrl() {
        assertThat(urls(read("a.example/Paris,Texas;Wiki\na.example/b;Florist\na.example/c;Vet")))
                .startsWith("https://a.example/Paris,Texas");
    }

    @Test
    void severalBareHostsOnALineHaveARemark() {
        assertThat(read("Booking.com a.example").notes())
                .extracting(ImportNote::disposition)
                .containsExactly(Disposition.CHANGED, Disposition.CHANGED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"# Clients", "#https://a.example", "#Shop https://a.example", "#192.0.2.1", "#1 of 3"})
    void aCommentIsSkippedWithANote(String line) {
        assertThat(read("b.example\n" + line).notes())
                .extracting(ImportNote::disposition)
                .containsExactly(Disposition.KEPT, Disposition.SKIPPED);
    }

    @Test
    void aFieldForOneUrlKeepsACommaAndSaysSo() {
        TypedUrl typed = TypedUrl.read("a.example/Paris,Texas");
        assertThat(typed.url()).isEqualTo("a.example/Paris,Texas");
        assertThat(typed.remarks()).hasSize(1);
    }

    @Test
    void aUrlThatIsListedTwiceIsOneMonitorWhateverItsNames() {
        assertThat(urls(read("Shop https://a.example\nStore https://A.example/")))
                .containsExactly("https://a.example/");
    }

    @Test
    void aListWithoutAnyUrlQuotesItsFirstLines() {
        assertThatThrownBy(() -> read("Bakery\nhttps://me:SECRET@a.example"))
                .isInstanceOf(InvalidInput.class)
                .hasMessageContaining("Bakery (line 1): It holds no URL.")
                .hasMessageContaining("https://…@a.example (line 2)");
    }

    @Test
    void aTablesCellIsReadLikeALine() {
        ImportPlan plan = read("url,tags\n[Bakery](https://a.example/menu),a\nhttps://b.example/page.,b");

        assertThat(plan.config().monitors()).extracting(MonitorSpec::name).containsExactly("Bakery", "b.example/page");
        assertThat(plan.notes().get(1).toString()).contains("The final \".\" was taken off");
    }

    @Test
    void aHeadingsUnitMayStandInFullWidthBrackets() {
        assertThat(read("url,interval（min）\na.example,5").config().monitors())
                .extracting(MonitorSpec::intervalMinutes)
                .containsExactly(5);
    }

    @Test
    void aFieldForOneUrlTakesASpaceAfterAPathAsPartOfIt() {
        TypedUrl typed = TypedUrl.read("a.example/Price List");

        assertThat(typed.url()).isEqualTo("a.example/Price List");
        assertThat(typed.remarks()).hasSize(1);
    }

    @Test
    void aFieldForOneUrlRefusesTwo() {
        assertThatThrownBy(() -> TypedUrl.read("https://a.example/ https://b.example/"))
                .hasMessageContaining("paste a list");
    }

    static ImportPlan read(String text) {
        return Spreadsheet.read(text, MonitorDefaults.NONE);
    }

    static List<String> urls(ImportPlan plan) {
        return plan.config().monitors().stream()
                .map(spec -> spec.url().toString())
                .toList();
    }
}

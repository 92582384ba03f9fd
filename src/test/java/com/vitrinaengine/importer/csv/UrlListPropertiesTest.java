package com.vitrinaengine.importer.csv;

import static com.vitrinaengine.importer.csv.UrlListTest.read;
import static com.vitrinaengine.importer.csv.UrlListTest.urls;
import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.importer.translation.ImportNote;
import com.vitrinaengine.importer.translation.ImportPlan;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class UrlListPropertiesTest {
    @Provide
    Arbitrary<String> url() {
        return Combinators.combine(
                        Arbitraries.of("http://", "https://", "HTTPS://"),
                        Arbitraries.of("a.example", "www.école.example:8443", "192.0.2.1", "[2001:db8::1]"),
                        Arbitraries.of("/a", "/A_(b)", "/x,y", "/v1.2", "/l'eau/d'or", "/%20", "/@bob", "/-", "/a;b=1")
                                .list()
                                .ofMaxSize(3),
                        Arbitraries.of("", "/", "/?a=1&b=2", "/?to=https://b.example/x"))
                .as((scheme, host, path, end) -> scheme + host + String.join("", path) + end);
    }

    /** Lines with %s in place of the URL. */
    @Provide
    Arbitrary<String> layout() {
        return Combinators.combine(
                        Arbitraries.of("", "- ", "* ", "• ", "7. ", "\t", "> - [ ] "),
                        Arbitraries.of("", "Bakery ", "Chez Zoé : ", "Smith, Jones & Co (FR) – ", "Bakery\t"),
                        Arbitraries.of("%s", "\"%s\"", "(%s)", "[%s]", "<%s>", "“%s”", "`%s`", "**%s**", "[Shop](%s)"),
                        Arbitraries.of("", ".", ",", ").", "!", " ", " # a remark"))
                .as((bullet, name, wrapped, end) -> bullet + name + wrapped + end);
    }

    @Provide
    Arbitrary<String> noise() {
        return Arbitraries.of(
                        "https://",
                        "http:",
                        "a.example",
                        "/",
                        "(",
                        ")",
                        "[",
                        "]",
                        "](",
                        "<",
                        ">",
                        "\"",
                        "'",
                        ".",
                        ",",
                        "|",
                        ":",
                        " ",
                        "\t",
                        "*",
                        "_",
                        "é",
                        "😀",
                        "…",
                        "Shop",
                        "?",
                        "$1",
                        "\\",
                        "\0",
                        "dns:",
                        "1",
                        "-")
                .list()
                .ofMaxSize(10)
                .map(parts -> String.join("", parts));
    }

    @Property(seed = "29", tries = 1500)
    void aUrlIsFoundWholeWhateverStandsAroundIt(@ForAll("url") String url, @ForAll("layout") String layout) {
        assertThat(urls(read(layout.replace("%s", url))))
                .containsExactly(WebUrl.parse(url).toString());
    }

    @Property(seed = "29", tries = 1500)
    void noLineIsDroppedWithoutANoteOrCostsAnotherLine(@ForAll("noise") String noise) {
        ImportPlan plan = read("https://b.example/\nx" + noise + "\nhttps://c.example/");

        assertThat(urls(plan)).startsWith("https://b.example/").endsWith("https://c.example/");
        assertThat(plan.notes()).extracting(ImportNote::line).containsOnly(1, 2, 3);
    }

    @Property(seed = "29", tries = 1500)
    void aPasswordIsNeverKeptOrQuoted(@ForAll("layout") String layout, @ForAll("noise") String noise) {
        String password = "x" + noise + "SECRET";

        ImportPlan plan = read("b.example\n" + layout.replace("%s", "https://me:" + password + "@a.example/"));

        assertThat(plan.notes().toString() + plan.config().monitors()).doesNotContain("SECRET");
    }
}

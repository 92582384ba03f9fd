package com.vitrinaengine.core.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.vitrinaengine.core.InvalidInput;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebUrlTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '§', textBlock = """
            example.com -> https://example.com/
            example.com:8443/a -> https://example.com:8443/a
            localhost:3000 -> https://localhost:3000/
            //example.com -> https://example.com/
            HTTP://EXAMPLE.com:80/Path#part -> http://example.com/Path
            https://example.com:0443 -> https://example.com/
            https:example.com -> https://example.com/
            https:\\\\example.com\\a\\b -> https://example.com/a/b
            https://example.com?q=1 -> https://example.com/?q=1
            https://example.com/a b/é?f=x|y&j={1}&s=a%2fb&n='é' -> https://example.com/a%20b/%C3%A9?f=x|y&j={1}&s=a%2fb&n=%27%C3%A9%27
            https://example.com/{a}|^`"<> -> https://example.com/%7Ba%7D|%5E%60%22%3C%3E
            https://example.com/100%/a@b -> https://example.com/100%/a@b
            https://example.com/a/./b/../%2e%2E/c//d/.. -> https://example.com/c//
            https://example.com/../.. -> https://example.com/
            https://faß.de -> https://xn--fa-hia.de/
            https://ＥＸＡＭＰＬＥ。com -> https://example.com/
            https://b%C3%BCcher.de -> https://xn--bcher-kva.de/
            https://my_app.example.com. -> https://my_app.example.com./
            https://r3---sn.-é-.example -> https://r3---sn.xn-----bja.example/
            http://0x7f.1 -> http://127.0.0.1/
            http://2130706433 -> http://127.0.0.1/
            http://010.0.0.1. -> http://8.0.0.1/
            http://[2001:DB8:0:0:0:0:0:1]:8080 -> http://[2001:db8::1]:8080/
            """)
    void readsUrlsAsBrowsersDo(String typed, String normal) {
        assertThat(WebUrl.parse(typed)).hasToString(normal);
    }

    @Test
    void dropsWhatCopyingAndPastingAdds() {
        assertThat(WebUrl.parse("\u00A0 https://exam\nple.com/a\t \u200B")).hasToString("https://example.com/a");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", textBlock = """
            ftp://example.com -> Only http and https
            javascript:alert(1) -> Only http and https
            https//example.com -> colon
            https://me:hunter2@example.com -> password
            me:hunter2@example.com -> password
            https://me:hunter2/x@example.com -> port
            https:// -> no host
            /health -> no host
            https://exa mple.com -> a space
            https://a..example -> empty part
            https://example.com:65536 -> port
            https://example.com:0 -> port
            http://1.2.3.256 -> IPv4
            http://example.123 -> IPv4
            http://[fe80::1%25eth0] -> IPv6
            http://::1 -> no host
            https://xn--a.example -> international
            """)
    void refusesWithTheCauseAndWithoutThePassword(String typed, String cause) {
        assertThatThrownBy(() -> WebUrl.parse(typed))
                .isInstanceOf(InvalidInput.class)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", textBlock = """
            other.txt -> https://a.example/dir/other.txt
            ../up -> https://a.example/up
            ?page=2 -> https://a.example/dir/file?page=2
            /root -> https://a.example/root
            //b.example/x -> https://b.example/x
            http://b.example -> http://b.example/
            """)
    void resolvesReferences(String reference, String resolved) {
        assertThat(WebUrl.parse("https://a.example/dir/file?q").resolve(reference))
                .hasToString(resolved);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", textBlock = """
            https://shop.example/ -> shop.example
            http://shop.example:81/a?page=2 -> shop.example:81/a?page=2
            https://shop.example/?api_key=hunter2&x=1 -> shop.example/?api_key=…&x=1
            """)
    void theLabelHasNoSchemeAndNoSecret(String url, String label) {
        assertThat(WebUrl.parse(url).label()).isEqualTo(label);
    }

    @Test
    void namesAParameterThatLooksLikeACredential() {
        assertThat(WebUrl.parse("shop.example/?page=2&access_token=x").secretParameter())
                .contains("access_token");
        assertThat(WebUrl.parse("shop.example/?monkey=1").secretParameter()).isEmpty();
    }

    @Test
    void theSchemeFollowsTheUseOfTls() {
        assertThat(WebUrl.parse("shop.example").scheme()).isEqualTo("https");
        assertThat(WebUrl.parse("http://shop.example:443").scheme()).isEqualTo("http");
    }

    @Test
    void aLabelOfAHostMayHave63Characters() {
        assertThat(WebUrl.parse("a".repeat(63) + ".example").host()).hasSize(71);
        assertThatThrownBy(() -> WebUrl.parse("a".repeat(64) + ".example")).hasMessageContaining("63 between dots");
    }

    @Test
    void aHostMayHave253Characters() {
        String longest = "a.".repeat(126) + "a";

        assertThat(WebUrl.parse(longest).host()).isEqualTo(longest);
        assertThatThrownBy(() -> WebUrl.parse(longest + "a")).hasMessageContaining("253 characters");
    }

    @Test
    void aUrlMayHave8000CharactersOnceItIsEncoded() {
        String longest = "https://a.example/" + "a".repeat(7982);

        assertThat(WebUrl.parse(longest)).hasToString(longest);
        assertThatThrownBy(() -> WebUrl.parse(longest.replace("/aa", "/é"))).hasMessageContaining("longer");
        assertThatThrownBy(() -> WebUrl.parse(longest + " ")).hasMessageContaining("longer");
    }

    @Property(seed = "1", tries = 3000)
    void anyTextIsRefusedClearlyOrHasOneNormalFormThatIsSafeOnARequestLine(@ForAll("urls") String typed) {
        WebUrl url;
        try {
            url = WebUrl.parse(typed);
        } catch (InvalidInput refused) {
            assertThat(refused.getMessage()).endsWith(".");
            return;
        }
        assertThat(url.toString()).matches("https?://[!-~]+").doesNotContain("#");
        assertThat(WebUrl.parse(url.toString())).isEqualTo(url);
        assertThat(WebUrl.ofNormal(url.toString())).isEqualTo(url);
    }

    @Provide
    Arbitrary<String> urls() {
        Arbitrary<String> piece = Arbitraries.of(
                "a", "B", "é", "ß", "😀", ".", "..", "/", "\\", "%", "%2e", "%41", "?", "#", ":", "1", "0x", " ",
                "\r\n", "\0", "_", "-", "[", "]", "xn--", "\uD800");
        return Combinators.combine(
                        Arbitraries.of("", "http://", "HTTPS://a.b", "https://a.b/", "http://[::1]", "http://1.2.3."),
                        piece.list().ofMaxSize(10))
                .as((start, rest) -> start + String.join("", rest));
    }
}

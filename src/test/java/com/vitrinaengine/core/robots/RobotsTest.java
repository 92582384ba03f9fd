package com.vitrinaengine.core.robots;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RobotsTest {
    /** Lines are parted by semicolons, and US stands for our User-agent line. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            User-agent: *;Disallow: /                                | /           | true
            User-agent: Vitrina;Disallow: /                          | /           | true
            User-agent: VitrinaEngineBot;Disallow: /                 | /           | true
            Disallow: /;US                                           | /           | true
            US;Disallow:                                             | /           | true
            US;Disallow: /                                           | /robots.txt | true
            USER-AGENT : vitrinaengine/1.0 # us;DISALLOW:/ # all     | /           | false
            User-agent: *;US;User-agent: other;Disallow: /           | /           | false
            US;;Sitemap: /map.xml;Crawl-delay: 900;Disallow: /       | /           | false
            US;Allow: /a;User-agent: other;Disallow: /               | /b          | true
            US;Disallow: /a;User-agent: *;Allow: /;US;Disallow: /b   | /b          | false
            US;Disallow: /;Allow: /health                            | /healthz    | true
            US;Disallow: /page;Allow: /page                          | /page       | true
            US;Allow: /;Disallow: /*.php$                            | /a.php.php  | false
            US;Disallow: /*.php$                                     | /a.php?x    | true
            US;Disallow: /*?debug                                    | /a?debug=1  | false
            US;Disallow: /index.html                                 | /           | true
            US;Disallow: /Admin                                      | /admin      | true
            US;Disallow: /café                                       | /caf%c3%a9  | false
            US;Disallow: /%62az                                      | /b%61z      | false
            US;Disallow: /a%2Fb                                      | /a/b        | true
            US;Disallow: /a%2A                                       | /a*         | false
            US;Disallow: /a%2A                                       | /ab         | true
            US;Disallow: /price$list                                 | /price$list | false
            US;Disallow: /{x} y                                      | /%7Bx%7D%20y | false
            """)
    void followsTheRfc(String file, String target, boolean allowed) {
        for (String lineEnd : List.of("\n", "\r\n", "\r")) {
            assertThat(parse(
                                    file.replaceAll("\\bUS\\b", "User-agent: VitrinaEngine")
                                            .replace(";", lineEnd),
                                    true)
                            .allows(target))
                    .isEqualTo(allowed);
        }
    }

    @Test
    void aLineCutByTheSizeLimitIsNotARule() {
        assertThat(parse("User-agent: VitrinaEngine\nDisallow: /", false).allows("/"))
                .isTrue();
    }

    @Property(seed = "2", tries = 3000)
    void agreesWithARegularExpression(
            @ForAll("patterns") List<String> disallowed,
            @ForAll("patterns") List<String> allowed,
            @ForAll("paths") String path) {
        String file = "User-agent: VitrinaEngine\n"
                + disallowed.stream().map(rule -> "Disallow: " + rule + "\n").collect(Collectors.joining())
                + allowed.stream().map(rule -> "Allow: " + rule + "\n").collect(Collectors.joining());
        RobotsRules rules = parse(file, true);

        assertThat(rules.allows(path)).isEqualTo(longest(allowed, path) >= longest(disallowed, path));
        assertThat(RobotsRules.parse(rules.format())).isEqualTo(rules);
    }

    @Provide
    Arbitrary<List<String>> patterns() {
        return Combinators.combine(Arbitraries.strings().withChars("ab/*").ofMaxLength(5), Arbitraries.of("", "$"))
                .as((body, end) -> "/" + body + end)
                .list()
                .ofMaxSize(3);
    }

    @Provide
    Arbitrary<String> paths() {
        return Arbitraries.strings().withChars("ab/").ofMaxLength(7).map(rest -> "/" + rest);
    }

    private static int longest(List<String> patterns, String path) {
        return patterns.stream()
                .filter(pattern -> Pattern.compile(pattern.replace("*", ".*"))
                        .matcher(path)
                        .lookingAt())
                .mapToInt(String::length)
                .max()
                .orElse(-1);
    }

    private static RobotsRules parse(String file, boolean whole) {
        RobotsParser parser = new RobotsParser();
        Splitter.fixedLength(3).split(file).forEach(parser::feed);
        return parser.finish(whole);
    }
}

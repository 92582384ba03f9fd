package com.vitrinaengine.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Rules for the source of the templates, which no formatter covers. */
class TemplatesTest {
    @Test
    void noLineIsLongerThan120Characters() throws IOException {
        assertThat(placesOf(line -> line.length() > 120)).isEmpty();
    }

    @Test
    void noTemplateIsLongerThan120Lines() throws IOException {
        for (Path template : templates()) {
            assertThat(Files.readAllLines(template).size())
                    .as("lines of %s: move a part into a template of its own", template)
                    .isLessThanOrEqualTo(120);
        }
    }

    /** jte compiles such an attribute, and then writes some of its source into the page. */
    @Test
    void noExpressionInAnAttributeRunsOverALineBreak() throws IOException {
        assertThat(placesOf(Pattern.compile("\\w=\"[^\"]*\\$\\{[^}]*$").asPredicate()))
                .isEmpty();
    }

    private static List<String> placesOf(Predicate<String> faulty) throws IOException {
        List<String> places = new ArrayList<>();
        for (Path template : templates()) {
            List<String> lines = Files.readAllLines(template);
            for (int i = 0; i < lines.size(); i++) {
                if (faulty.test(lines.get(i))) {
                    places.add(template + ":" + (i + 1));
                }
            }
        }
        return places;
    }

    private static List<Path> templates() throws IOException {
        try (Stream<Path> all = Files.walk(Path.of("src/main/jte"))) {
            List<Path> templates = all.filter(Files::isRegularFile).toList();
            assertThat(templates).hasSizeGreaterThan(100);
            return templates;
        }
    }
}

package com.vitrinaengine.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds the stylesheets to a file for each component, so that no two components can share a class. */
class StylesheetsTest {
    private static final Path ASSETS = Path.of("src/main/resources/assets");
    private static final Path TEMPLATES = Path.of("src/main/jte");
    private static final String CLASS_IN_SELECTOR = "\\.([a-zA-Z][\\w-]*)";

    enum Sheet {
        APP("app"),
        STATUS("status");

        private final String folder;

        Sheet(String folder) {
            this.folder = folder;
        }

        List<Path> components() {
            return filesIn(ASSETS.resolve(folder)).toList();
        }

        Stream<String> templates() {
            return filesIn(TEMPLATES)
                    .filter(it -> it.startsWith(TEMPLATES.resolve("status")) == (this == STATUS))
                    .map(StylesheetsTest::read);
        }

        Stream<String> scripts() {
            return filesIn(ASSETS)
                    .filter(it -> it.toString().endsWith(".js") && it.endsWith("status.js") == (this == STATUS))
                    .map(StylesheetsTest::read);
        }

        Set<String> styledClasses() {
            return sorted(components().stream().flatMap(it -> matches(CLASS_IN_SELECTOR, selectors(read(it)))));
        }

        Set<String> usedClasses() {
            return sorted(Stream.concat(
                    templates().flatMap(StylesheetsTest::classesInTemplate),
                    scripts().flatMap(StylesheetsTest::classesSetByScript)));
        }

        Set<String> classesThatScriptsLookFor() {
            return sorted(scripts()
                    .flatMap(it -> matches("(?:querySelector|querySelectorAll|closest|matches)\\('([^']*)'", it))
                    .flatMap(it -> matches(CLASS_IN_SELECTOR, it)));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aFileSelectsOnlyClassesThatBeginWithItsName(Sheet sheet) {
        for (Path file : sheet.components()) {
            String name = MoreFiles.getNameWithoutExtension(file);
            assertThat(name).as("one word, so that no name begins another").matches("[a-z]+");
            assertThat(matches(CLASS_IN_SELECTOR, selectors(read(file))))
                    .as("classes in %s", file)
                    .allMatch(it -> it.equals(name) || it.startsWith(name + "-"));
        }
    }

    @ParameterizedTest
    @EnumSource
    void noFileSelectsAnId(Sheet sheet) {
        assertThat(sheet.components()).noneMatch(it -> selectors(read(it)).contains("#"));
    }

    @ParameterizedTest
    @EnumSource
    void theServedSheetHasEveryFileOnce(Sheet sheet) {
        assertThat(matches("@import \"(.+)\";", read(ASSETS.resolve(sheet.folder + ".css")))
                        .map(ASSETS::resolve))
                .containsExactlyInAnyOrderElementsOf(sheet.components());
        String served = Assets.stylesheet(sheet.folder + ".css");
        assertThat(served).doesNotContain("@import", "/*");
        assertThat(sorted(matches(CLASS_IN_SELECTOR, selectors(served)))).isEqualTo(sheet.styledClasses());
    }

    @ParameterizedTest
    @EnumSource
    void everyClassInUseIsKnownToAStyleOrAScript(Sheet sheet) {
        assertThat(Sets.difference(
                        sheet.usedClasses(), Sets.union(sheet.styledClasses(), sheet.classesThatScriptsLookFor())))
                .isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void everyClassThatAStyleOrAScriptSelectsIsInUse(Sheet sheet) {
        assertThat(Sets.difference(
                        Sets.union(sheet.styledClasses(), sheet.classesThatScriptsLookFor()), sheet.usedClasses()))
                .isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aLineHasOneDeclarationAndAtMost120Characters(Sheet sheet) {
        assertThat(sheet.components().stream().flatMap(it -> read(it).lines()))
                .noneMatch(line -> line.length() > 120 || line.matches(".*[{;].*;.*"));
    }

    @Test
    void classesAreFoundInAttributesInTheirConditionsAndInArguments() {
        String template = """
                <p class="card ${kind.equals("no") ? "list list-dense" : null} tag" id="no">
                @template.part.button(request, "no", style = "button-plain")""";

        assertThat(classesInTemplate(template))
                .containsExactlyInAnyOrder("card", "list", "list-dense", "tag", "button-plain");
    }

    /** The parts that take classes from their callers name that parameter {@code style} or {@code width}. */
    private static Stream<String> classesInTemplate(String template) {
        Stream<String> attributes = matches("\\sclass=\"((?:\\$\\{[^}]*}|[^\"])*+)\"", template)
                .flatMap(value -> Stream.concat(
                        Stream.of(value.replaceAll("\\$\\{[^}]*}", " ")), matches("[?:] \"([^\"]*)\"", value)));
        return words(Stream.concat(attributes, matches("\\b(?:style|width) = \"([^\"]*)\"", template)));
    }

    private static Stream<String> classesSetByScript(String script) {
        return words(matches("(?:className(?::| =) |classList\\.(?:add|toggle)\\()'([^']*)'", script));
    }

    private static String selectors(String css) {
        return matches("([^{};]*)\\{", css.replaceAll("(?s)/\\*.*?\\*/", "")).collect(Collectors.joining(" "));
    }

    private static Stream<String> words(Stream<String> texts) {
        return texts.flatMap(it -> matches("(\\S+)", it));
    }

    private static Stream<String> matches(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results().map(it -> it.group(1));
    }

    private static Set<String> sorted(Stream<String> names) {
        return names.collect(Collectors.toCollection(TreeSet::new));
    }

    private static Stream<Path> filesIn(Path folder) {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile).toList().stream();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

package com.vitrinaengine.text;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import com.ibm.icu.text.MessageFormat;
import com.vitrinaengine.alerting.channels.types.ChannelTypes;
import com.vitrinaengine.check.CheckKinds;
import com.vitrinaengine.core.MessageCatalog;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.input.Option;
import com.vitrinaengine.core.input.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the catalogs against the messages in the source, and against the ids that a database may contain. */
class TranslationsTest {
    private static final SourceMessages SOURCE = SourceMessages.in(Path.of("src/main"));
    private static final Map<String, String> ENGLISH = MessageCatalog.ENGLISH.patterns();
    private static final Pattern ARGUMENT = Pattern.compile("\\{(\\d+)[,}]");

    /** Their {0} is an English word, so a translation may leave it out. */
    private static final Set<String> WITH_AN_ENGLISH_ARGUMENT = Stream.of(
                    "Only a failed delivery can be sent again; this one is {0}.",
                    "The {0} on line {1} is also named {2}. Names in the file must differ.",
                    "The {0} {1}: {2}",
                    "{0} is nested more than {1} levels deep, or has a huge value.",
                    "{0} is not valid JSON, from line {1}.",
                    "{0} is not valid JSON.",
                    "{0} must be a set of keys and values, such as {1}.",
                    "{0} needs a {1}.",
                    "{0} needs {1}.")
            .map(MessageCatalog::keyOf)
            .collect(Collectors.toSet());

    static Stream<String> languages() {
        return Words.languages().stream();
    }

    static Stream<String> translatedLanguages() {
        return languages().skip(1);
    }

    @Test
    void theMessagesAreFoundInTheSource() {
        assertThat(SOURCE.stored)
                .hasSizeGreaterThan(500)
                .contains("The site answered {0}", "It must have 1 to {0} characters.");
        assertThat(SOURCE.neverStored).hasSizeGreaterThan(1000).contains("Skip to the content");
        assertThat(SOURCE.plurals).containsEntry("{0} service", "{0} services");
        assertThat(translatedLanguages()).contains("fr");
    }

    @Test
    void everyMessageThatCanBeStoredHasAnId() {
        assertThat(SOURCE.stored.stream()
                        .filter(english -> !ENGLISH.containsKey(MessageCatalog.keyOf(english)))
                        .map(english -> "\n" + ReleasedPhrases.idOf(english) + "\t" + english))
                .as("lines to add to text/en.tsv; if a message was only reworded, change the text of its line instead")
                .isEmpty();
    }

    @Test
    void everyCountedNounHasAPlural() {
        assertThat(ENGLISH.keySet())
                .containsAll(SOURCE.countedNouns.stream()
                        .map(noun -> Phrase.count(2, noun).code())
                        .toList());
    }

    @Test
    void everyReleasedIdIsStillThereWithTheSameNumberOfArguments() throws IOException {
        List<String> released = Files.readAllLines(Path.of("src/test/resources/text/released-ids.txt"));
        List<String> current = ENGLISH.entrySet().stream()
                .filter(it -> !it.getKey().matches("(format|language)\\..*|.*\\.(page|field)"))
                .map(it -> it.getKey() + " " + arguments(it.getValue()).size())
                .toList();
        Files.write(Path.of("target/ids.txt"), current);
        assertThat(released).hasSizeGreaterThan(500);
        assertThat(Sets.difference(Set.copyOf(released), Set.copyOf(current)))
                .as("ids that old rows may hold")
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("translatedLanguages")
    void everyMessageIsTranslated(String language) {
        Set<String> keys = Stream.of(SOURCE.stored, SOURCE.neverStored, SOURCE.plurals.keySet(), labels())
                .flatMap(Set::stream)
                .filter(SourceMessages::hasLetters)
                .map(MessageCatalog::keyOf)
                .collect(Collectors.toCollection(TreeSet::new));
        keys.addAll(ENGLISH.keySet());
        // Some keys are made at run time, such as the audit log's actions, and only the French catalog lists those.
        keys.addAll(patterns("fr").keySet());
        assertThat(Sets.difference(keys, patterns(language).keySet()))
                .as("missing from text/%s.tsv", language)
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("translatedLanguages")
    void aMessageThatHasAnIdIsKeyedByIt(String language) {
        assertThat(patterns(language).keySet())
                .isNotEmpty()
                .allSatisfy(key -> assertThat(key).isEqualTo(MessageCatalog.keyOf(key)));
    }

    @ParameterizedTest
    @MethodSource("translatedLanguages")
    void aTranslationHasTheArgumentsOfTheEnglish(String language) {
        patterns(language).forEach((key, translation) -> {
            List<String> expected = arguments(ENGLISH.getOrDefault(key, key));
            if (WITH_AN_ENGLISH_ARGUMENT.contains(key) && !translation.contains("{0}")) {
                expected = expected.subList(1, expected.size());
            }
            assertThat(arguments(translation)).as(key).isEqualTo(expected);
        });
    }

    @ParameterizedTest
    @MethodSource("translatedLanguages")
    void aMessageAboutACountIsTranslatedAsAPlural(String language) {
        assertThat(Maps.filterValues(patterns(language), it -> it.contains(", plural,"))
                        .keySet())
                .containsExactlyInAnyOrderElementsOf(Sets.union(
                        SOURCE.plurals.keySet(), Sets.filter(ENGLISH.keySet(), it -> it.startsWith("count."))));
    }

    /** Most patterns never reach ICU at run time, and must not mean anything else to it. */
    @ParameterizedTest
    @MethodSource("languages")
    void everyPatternReadsAsIcuReadsIt(String language) {
        MessageCatalog catalog = MessageCatalog.read(language);
        catalog.patterns().forEach((key, pattern) -> {
            for (long count : new long[] {0, 1, 2, 5, 1200}) {
                List<Object> arguments = List.of(count, "b", "c", "d", "e", "f", "g");
                assertThat(catalog.format(new Phrase(key, arguments)))
                        .as(key)
                        .isEqualTo(new MessageFormat(pattern, catalog.locale()).format(arguments.toArray()));
            }
        });
    }

    @ParameterizedTest
    @MethodSource("languages")
    void theDateFormatsAreValid(String language) {
        assertThat(Maps.filterKeys(patterns(language), it -> it.startsWith("format."))
                        .values())
                .isNotEmpty()
                .allSatisfy(
                        it -> assertThat(DateTimeFormatter.ofPattern(it).format(LocalDateTime.of(2027, 1, 5, 9, 30)))
                                .contains("2027"));
    }

    /** The texts that channels and kinds of check give their forms. */
    private static Set<String> labels() {
        return Stream.concat(
                        ChannelTypes.ALL.stream()
                                .flatMap(type -> Stream.concat(
                                        Stream.of(type.title(), type.alternativesLabel()),
                                        type.settings().stream().flatMap(TranslationsTest::textsOf))),
                        CheckKinds.ALL.stream()
                                .flatMap(kind -> Stream.of(
                                                Stream.of(
                                                        kind.description().title(),
                                                        kind.description().summary()),
                                                kind.settings().stream().flatMap(TranslationsTest::textsOf),
                                                kind.addressFields().stream().map(it -> it.label()))
                                        .flatMap(texts -> texts)))
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
    }

    private static Stream<String> textsOf(Setting setting) {
        return Streams.concat(
                Stream.of(setting.label(), setting.hint()),
                setting.display().options().stream().map(Option::label),
                setting.display().alternatives().stream().map(Option::label));
    }

    private static Map<String, String> patterns(String language) {
        return MessageCatalog.read(language).patterns();
    }

    /** Their numbers, in order, and each as often as it is used. */
    private static List<String> arguments(String pattern) {
        return ARGUMENT.matcher(pattern)
                .results()
                .map(it -> it.group(1))
                .sorted()
                .toList();
    }
}

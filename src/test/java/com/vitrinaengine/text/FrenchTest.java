package com.vitrinaengine.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreeScanner;
import com.vitrinaengine.alerting.catalog.ChannelTypes;
import com.vitrinaengine.alerting.channels.ChannelType;
import com.vitrinaengine.check.CheckKind;
import com.vitrinaengine.check.CheckKinds;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;

/** Every message that a page, a report or an alert can show has a French text. The command line and the API are English. */
class FrenchTest {
    private static final Pattern ENGLISH_ONLY = Pattern.compile(
            "/(app/\\w+|store/(?!Database|Page|Texts)\\w+|verify/(?!Address|Doctor|DirectoryFetcher)\\w+|identity/KeyFile|probes/agent/Server\\w+|api/(?!Problem)\\w+|config/References)\\.java$");
    private static final Pattern IN_TEMPLATE =
            Pattern.compile("(?<![\\w.])(?:t\\(\\s*|n\\([^\"]*?\"([^\"]*)\",\\s*)\"([^\"]*)\"");
    private static final Pattern PLACE = Pattern.compile("\\{\\d+}");

    private final Map<String, String> french = Words.read("/text/fr.tsv");

    @Test
    void everyMessageHasAFrenchOneThatUsesNoOtherArguments() throws IOException {
        Set<String> codes = new TreeSet<>();
        for (Path template : files("src/main/jte")) {
            IN_TEMPLATE
                    .matcher(Files.readString(template))
                    .results()
                    .flatMap(match -> Stream.of(match.group(1), match.group(2)))
                    .filter(Objects::nonNull)
                    .forEach(codes::add);
        }
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        JavacTask task = (JavacTask) compiler.getTask(
                null,
                null,
                null,
                null,
                null,
                compiler.getStandardFileManager(null, null, UTF_8)
                        .getJavaFileObjectsFromPaths(files("src/main/java").stream()
                                .filter(file ->
                                        !ENGLISH_ONLY.matcher(file.toString()).find())
                                .toList()));
        new MessageFinder().scan(task.parse(), codes);
        for (ChannelType type : ChannelTypes.ALL) {
            codes.add(type.title());
            type.settings().stream()
                    .flatMap(it -> Stream.of(it.label(), it.hint()))
                    .filter(Objects::nonNull)
                    .forEach(codes::add);
        }
        CheckKinds.ALL.stream()
                .flatMap(kind -> kind.settings().stream())
                .forEach(it -> codes.addAll(List.of(it.label(), it.hint())));
        CheckKinds.ALL.stream()
                .map(CheckKind::description)
                .forEach(it -> codes.addAll(List.of(it.title(), it.summary())));
        CheckKinds.ALL.stream().flatMap(kind -> kind.addressFields().stream()).forEach(it -> codes.add(it.label()));
        codes.removeIf(code -> !code.matches("(?s).*\\p{L}.*"));

        assertThat(codes)
                .hasSizeGreaterThan(1000)
                .contains("The site answered {0}", "It must have 1 to {0} characters.");
        assertThat(Sets.difference(codes, french.keySet()))
                .as("missing from text/fr.tsv")
                .isEmpty();
        french.forEach((english, translation) -> assertThat(places(translation))
                .as(english)
                .doesNotHaveDuplicates()
                .isSubsetOf(places(english)));
    }

    @Test
    void aMessageIsTranslatedWithThePhrasesInItButNotTheTexts() {
        Phrase message = Phrase.of(
                        "The certificate for {0} is not trusted: {1}.", "Down {1} $1", Phrase.of("it is self-signed"))
                .then(Phrase.count(1200, "monitor"));

        assertThat(message)
                .hasToString("The certificate for Down {1} $1 is not trusted: it is self-signed. 1,200 monitors");
        assertThat(Words.in(
                        "fr",
                        () -> Words.t(Phrase.fromList(
                                Json.MAPPER.readValue(Columns.text(message), List.class), text -> text))))
                .isEqualTo("Le certificat de Down {1} $1 n’est pas reconnu : il est auto-signé. 1\u202f200 moniteurs");
    }

    @Test
    void aSentenceThatAnOldReleaseStoredShowsAsItIs() {
        assertThat(Words.in("fr", () -> Words.t(Phrase.verbatim("The page lacks \"{0}\"."))))
                .isEqualTo("The page lacks \"{0}\".");
    }

    @Test
    void anArgumentIsUsedOnlyOnceSoThatNestingCannotExplode() {
        Phrase nested = Phrase.verbatim("x");
        for (int i = 0; i < 15; i++) {
            nested = new Phrase("{0}{0}{0}{0}{7}", List.of(nested));
        }

        assertThat(nested).hasToString("x");
    }

    private static List<String> places(String text) {
        return PLACE.matcher(text).results().map(MatchResult::group).toList();
    }

    private static List<Path> files(String directory) throws IOException {
        try (Stream<Path> all = Files.walk(Path.of(directory))) {
            return all.filter(Files::isRegularFile).toList();
        }
    }

    /** Error Prone holds that these calls are given constants, so a message cannot be put together out of its sight. */
    private static final class MessageFinder extends TreeScanner<Void, Set<String>> {
        @Override
        public Void visitMethodInvocation(MethodInvocationTree call, Set<String> codes) {
            List<? extends ExpressionTree> arguments = call.getArguments();
            String name = call.getMethodSelect().toString();
            if (name.matches(
                            "(?s)(Phrase|InvalidInput)\\.of|(Words\\.)?t|(draft\\.|monitor\\.)note|.*loses(Alerts|Checks)|.*\\.on")
                    && !name.matches("(Splitter|Joiner)\\.on")) {
                literal(arguments.get(0)).ifPresent(codes::add);
            } else if (name.matches("(?s)InvalidInput\\.about|(Setting\\.)?matching|.*(ields|alone)\\.invalid")) {
                literal(arguments.get(1)).ifPresent(codes::add);
            } else if (name.matches("n|invalid|note")) {
                arguments.stream()
                        .filter(it -> it.toString().matches("\".*[ .].*\""))
                        .limit(name.equals("n") ? 2 : 1)
                        .forEach(it -> literal(it).ifPresent(codes::add));
            } else if (name.equals("Phrase.count")) {
                literal(arguments.get(1)).ifPresent(noun -> codes.add("{0} " + noun + "s"));
            }
            return super.visitMethodInvocation(call, codes);
        }

        @Override
        public Void visitNewClass(NewClassTree call, Set<String> codes) {
            String name = call.getIdentifier().toString();
            if (name.matches("Forbidden|Fault")) {
                literal(call.getArguments().get(name.equals("Fault") ? 1 : 0)).ifPresent(codes::add);
            } else if (name.matches("InvalidInput|Failure")) {
                literal(Iterables.getLast(call.getArguments())).ifPresent(codes::add);
            } else if (name.equals("NotFound")) {
                literal(call.getArguments().get(0)).ifPresent(kind -> codes.add("There is no such " + kind + "."));
            }
            return super.visitNewClass(call, codes);
        }

        private static Optional<String> literal(ExpressionTree argument) {
            assertThat(argument.getKind())
                    .as("a message is put together: %s", argument)
                    .isNotEqualTo(Tree.Kind.PLUS);
            return argument instanceof LiteralTree it && it.getValue() instanceof String text
                    ? Optional.of(text)
                    : Optional.empty();
        }
    }
}

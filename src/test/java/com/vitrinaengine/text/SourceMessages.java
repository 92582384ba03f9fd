package com.vitrinaengine.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreeScanner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/**
 * The English messages in the code and the templates. Error Prone holds that the calls which make a phrase are given
 * constants, so a message cannot be put together out of sight of this class.
 */
final class SourceMessages extends TreeScanner<Void, Path> {
    /** The command line and the API are not translated. */
    private static final Pattern ENGLISH_ONLY = Pattern.compile(
            "/(app/(?!demo)[\\w/]+|store/(?!Database|Page|Texts|DailyBackups)\\w+|verify/(?!Address|Doctor|DirectoryFetcher)\\w+|identity/KeyFile|probes/agent/Server\\w+|api/(?!Problem)\\w+|config/References)\\.java$");

    /** Their phrases are shown in the answer to a request, and are then forgotten. */
    private static final Pattern NEVER_STORED = Pattern.compile("/(web|api|importer)/|/verify/Doctor|/ClientWording");

    private static final String LITERAL = "\"(?:[^\"\\\\]++|\\\\.)*+\"(?:\\s*\\+\\s*\"(?:[^\"\\\\]++|\\\\.)*+\")*";
    private static final Pattern T_IN_TEMPLATE = Pattern.compile("(?<!\\w)t\\(\\s*(" + LITERAL + ")");
    private static final Pattern N_IN_TEMPLATE =
            Pattern.compile("(?<!\\w)n\\([^\"]*?(" + LITERAL + "),\\s*(" + LITERAL + ")");

    /** Texts of phrases that can reach the database or come from a probe, and so need an id. */
    final Set<String> stored = new TreeSet<>();

    final Set<String> neverStored = new TreeSet<>();

    /** The texts given to {@link Words#n}: plurals by their singular. */
    final Map<String, String> plurals = new TreeMap<>();

    final Set<String> countedNouns = new TreeSet<>();

    /** @param main the folder that holds java and jte */
    static SourceMessages in(Path main) {
        SourceMessages messages = new SourceMessages();
        try {
            for (Path template : files(main.resolve("jte"))) {
                messages.readTemplate(Files.readString(template));
            }
            JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
            JavacTask task = (JavacTask) compiler.getTask(
                    null,
                    null,
                    null,
                    null,
                    null,
                    compiler.getStandardFileManager(null, null, UTF_8)
                            .getJavaFileObjectsFromPaths(files(main.resolve("java"))));
            for (CompilationUnitTree unit : task.parse()) {
                messages.scan(unit, Path.of(unit.getSourceFile().getName()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return messages;
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree call, Path file) {
        List<? extends ExpressionTree> arguments = call.getArguments();
        String name = call.getMethodSelect().toString();
        if (name.equals("Phrase.count")) {
            literal(arguments.get(1)).ifPresent(countedNouns::add);
        } else if (isEnglishOnly(file) || arguments.isEmpty()) {
            return super.visitMethodInvocation(call, file);
        } else if (name.matches("(Words\\.)?t")) {
            literal(arguments.get(0)).ifPresent(neverStored::add);
        } else if (name.matches("(Words\\.)?n")) {
            plurals.put(
                    literal(arguments.get(1)).orElseThrow(),
                    literal(arguments.get(2)).orElseThrow());
        } else if (name.matches(
                        "(?s)(Phrase|InvalidInput)\\.of|(draft\\.|monitor\\.)note|.*loses(Alerts|Checks)|.*\\.on")
                && !name.matches("(Splitter|Joiner)\\.on")) {
            addPhrase(literal(arguments.get(0)), file);
        } else if (name.matches("(?s)InvalidInput\\.about|(\\w+\\.)?matching")) {
            addPhrase(literal(arguments.get(1)), file);
        } else if (name.matches("(?s)(.*\\.)?invalid|note")) {
            addPhrase(
                    arguments.stream()
                            .filter(it -> it.toString().matches("\".* .*\"|\".*\\.\""))
                            .findFirst()
                            .flatMap(SourceMessages::literal),
                    file);
        }
        return super.visitMethodInvocation(call, file);
    }

    @Override
    public Void visitNewClass(NewClassTree call, Path file) {
        String name = isEnglishOnly(file) ? "" : call.getIdentifier().toString();
        if (name.matches("Forbidden|Fault")) {
            addPhrase(literal(call.getArguments().get(name.equals("Fault") ? 1 : 0)), file);
        } else if (name.matches("InvalidInput|Failure")) {
            addPhrase(literal(Iterables.getLast(call.getArguments())), file);
        } else if (name.equals("NotFound")) {
            literal(call.getArguments().get(0)).ifPresent(kind -> neverStored.add("There is no such " + kind + "."));
        }
        return super.visitNewClass(call, file);
    }

    private void addPhrase(Optional<String> english, Path file) {
        english.filter(SourceMessages::hasLetters)
                .ifPresent(NEVER_STORED.matcher(file.toString()).find() ? neverStored::add : stored::add);
    }

    private void readTemplate(String template) {
        T_IN_TEMPLATE.matcher(template).results().forEach(call -> neverStored.add(unquote(call.group(1))));
        N_IN_TEMPLATE
                .matcher(template)
                .results()
                .forEach(call -> plurals.put(unquote(call.group(1)), unquote(call.group(2))));
    }

    static boolean hasLetters(String text) {
        return text.codePoints().anyMatch(Character::isLetter);
    }

    private static boolean isEnglishOnly(Path file) {
        return ENGLISH_ONLY.matcher(file.toString()).find();
    }

    /** The value of one string literal, or of several joined with plus signs. */
    private static String unquote(String source) {
        return source.substring(1, source.length() - 1)
                .replaceAll("\"\\s*\\+\\s*\"", "")
                .translateEscapes();
    }

    private static Optional<String> literal(ExpressionTree argument) {
        assertThat(argument.getKind())
                .as("a message is put together: %s", argument)
                .isNotEqualTo(Tree.Kind.PLUS);
        return argument instanceof LiteralTree it && it.getValue() instanceof String text
                ? Optional.of(text)
                : Optional.empty();
    }

    private static List<Path> files(Path directory) throws IOException {
        try (Stream<Path> all = Files.walk(directory)) {
            return all.filter(Files::isRegularFile).toList();
        }
    }
}

package com.vitrinaengine.config;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * One file of a config.
 *
 * @param name the file's name in messages
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record ConfigFile(String name, byte[] content) {
    private static final int MAX_FILES = 1000;

    /** A file, or the YAML files of a directory. */
    public static List<ConfigFile> at(Path path) {
        InputBudget budget = new InputBudget();
        return paths(path).stream()
                .map(file -> new ConfigFile(file.toString(), budget.read(file)))
                .toList();
    }

    /** Skips hidden files and directories: a repository's workflows, an editor's copies, and the copy that Kubernetes mounts. */
    public static List<Path> paths(Path path) {
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        List<Path> yaml = new ArrayList<>();
        try {
            Files.walkFileTree(path, Set.of(FileVisitOption.FOLLOW_LINKS), 10, new SimpleFileVisitor<>() {
                @Override
                public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
                    return directory.equals(path) || !isHidden(directory)
                            ? FileVisitResult.CONTINUE
                            : FileVisitResult.SKIP_SUBTREE;
                }

                @Override
                public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                    if (!isHidden(file) && file.toString().matches("(?is).*\\.ya?ml")) {
                        yaml.add(file);
                    }
                    return yaml.size() > MAX_FILES ? FileVisitResult.TERMINATE : FileVisitResult.CONTINUE;
                }
            });
        } catch (IOException e) {
            throw InvalidInput.of("The directory {0} cannot be read.", path);
        }
        if (yaml.isEmpty() || yaml.size() > MAX_FILES) {
            throw InvalidInput.of(
                    "{0} is a directory, and must have 1 to {1} in it. Or name one file.",
                    path, Phrase.count(MAX_FILES, "YAML file"));
        }
        return yaml.stream().sorted().toList();
    }

    /** Puts a file's name, and the line and key at fault, before the message of any refusal by the work. */
    @CanIgnoreReturnValue
    public static <T> T withNameInErrors(String name, Supplier<T> work) {
        try {
            return work.get();
        } catch (InvalidInput e) {
            throw inFile(name, e);
        }
    }

    static InvalidInput inFile(String name, InvalidInput error) {
        return InvalidInput.of("{0}: {1}", name, error.located());
    }

    private static boolean isHidden(Path path) {
        return String.valueOf(path.getFileName()).startsWith(".");
    }
}

package com.vitrinaengine.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** The outside programs that some tests need. */
public final class Programs {
    private Programs() {}

    /** Skips the test if the program is missing, or fails it when CI=true. */
    public static Path require(String name, Path... alsoIn) {
        Optional<Path> found = Stream.concat(
                        Stream.of(alsoIn),
                        Splitter.on(File.pathSeparator)
                                .splitToStream(System.getenv("PATH"))
                                .map(Path::of))
                .map(directory -> directory.resolve(name))
                .filter(Files::isExecutable)
                .findFirst();
        assertThat(found.isPresent() || !"true".equals(System.getenv("CI")))
                .as("CI needs %s", name)
                .isTrue();
        Assumptions.assumeTrue(found.isPresent(), name + " is not installed");
        return found.orElseThrow();
    }
}

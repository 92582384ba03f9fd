package com.vitrinaengine.store;

import com.vitrinaengine.core.InvalidInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * The libraries for SQLite, TLS and Brotli are unpacked into Java's temporary directory and run from there. On a
 * hardened system that directory is mounted noexec, so this picks one in which programs can run.
 */
public final class TemporaryDirectory {
    private static final String PROPERTY = "java.io.tmpdir";
    private static final long ROOM = 8 << 20;

    private static boolean isChosen;

    private TemporaryDirectory() {}

    /** To be called before any of those libraries is loaded. */
    public static synchronized void choose() {
        if (isChosen || !DataDirectory.POSIX) {
            return;
        }
        Path usual = path();
        Path chosen = Stream.of(
                        usual, Path.of(System.getProperty("user.home"), ".cache", "vitrina"), Path.of("/var/tmp"))
                .filter(TemporaryDirectory::canRunPrograms)
                .findFirst()
                .orElseThrow(() -> InvalidInput.of(
                        "The temporary directory {0} is full, cannot be written or is mounted noexec. Choose another with VITRINA_JAVA_OPTS=-Djava.io.tmpdir=DIR.",
                        usual));
        if (!chosen.equals(usual)) {
            System.setProperty(PROPERTY, chosen.toString());
            System.setProperty("io.netty.native.workdir", chosen.toString());
            System.setProperty("jna.tmpdir", chosen.toString());
        }
        isChosen = true;
    }

    static Path path() {
        return Path.of(System.getProperty(PROPERTY));
    }

    /** The system says that a file on a noexec mount is not executable, whatever its permissions. */
    private static boolean canRunPrograms(Path directory) {
        if (!directory.isAbsolute() && !Files.isDirectory(directory)) {
            return false; // Java gives "?" as the home of a user who has no account.
        }
        try (Scratch scratch =
                Scratch.in(Files.isDirectory(directory) ? directory : Files.createDirectories(directory))) {
            return Files.isExecutable(
                            Files.createFile(scratch.path().resolve("program"), DataDirectory.permissions("rwx------")))
                    && directory.toFile().getUsableSpace() >= ROOM;
        } catch (IOException e) {
            return false;
        }
    }
}

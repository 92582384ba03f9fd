package com.vitrinaengine.store;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A private directory that is thrown away, with all that is in it. */
public record Scratch(Path path) implements Closeable {
    public static Scratch temporary() throws IOException {
        TemporaryDirectory.choose();
        return new Scratch(Files.createTempDirectory(TemporaryDirectory.path(), "vitrina"));
    }

    /** On the same disk as a directory, so that files can be moved into that in one step. */
    static Scratch in(Path directory) throws IOException {
        return new Scratch(Files.createTempDirectory(directory, ".vitrina"));
    }

    @Override
    public void close() {
        try {
            MoreFiles.deleteRecursively(path, RecursiveDeleteOption.ALLOW_INSECURE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

package com.vitrinaengine.store;

import com.google.common.base.Throwables;
import com.vitrinaengine.core.InvalidInput;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.concurrent.Callable;

/** The one directory that holds an instance. Only its owner may read it. */
public final class DataDirectory {
    static final boolean POSIX =
            FileSystems.getDefault().supportedFileAttributeViews().contains("posix");

    private final Path path;

    private DataDirectory(Path path) {
        this.path = path;
    }

    public static DataDirectory open(Path given) {
        Path path = given.toAbsolutePath().normalize();
        try {
            if (!Files.isDirectory(path)) {
                Files.createDirectories(path, permissions("rwx------"));
            }
            if (!Files.isWritable(path)) {
                throw new AccessDeniedException(path.toString());
            }
        } catch (IOException e) {
            throw unusable(path, e);
        }
        return new DataDirectory(path);
    }

    public Path path() {
        return path;
    }

    /** Claims the directory for one server. The system lets go of the claim when the process ends, however it ends. */
    public Closeable claim() {
        try {
            FileChannel channel = FileChannel.open(privateFile("server.lock"), StandardOpenOption.WRITE);
            if (channel.tryLock() != null) {
                return channel;
            }
            channel.close();
        } catch (IOException e) {
            throw unusable(path, e);
        }
        throw InvalidInput.of("Another Vitrina server is already running on the data directory {0}.", path);
    }

    /** Runs first-use work while other processes wait, so that two processes never each make a key or a schema. */
    <T> T exclusively(Callable<T> work) {
        try (FileChannel channel = FileChannel.open(privateFile("setup.lock"), StandardOpenOption.WRITE);
                FileLock unused = channel.lock()) {
            return work.call();
        } catch (IOException e) {
            throw unusable(path, e);
        } catch (Exception e) {
            Throwables.throwIfUnchecked(e);
            throw new IllegalStateException(e);
        }
    }

    /** The named file, made empty and private if it is missing. */
    Path privateFile(String name) throws IOException {
        Path file = path.resolve(name);
        if (!Files.exists(file)) {
            Files.newByteChannel(
                            file, Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE), permissions("rw-------"))
                    .close();
        }
        return file;
    }

    static FileAttribute<?>[] permissions(String mode) {
        return POSIX
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))}
                : new FileAttribute<?>[0];
    }

    private static InvalidInput unusable(Path path, IOException cause) {
        return InvalidInput.of(
                "The data directory {0} cannot be used: {1}. Choose another with --data.",
                path, FileErrors.describe(cause));
    }
}

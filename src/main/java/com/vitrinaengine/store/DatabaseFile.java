package com.vitrinaengine.store;

import com.google.common.base.Joiner;
import com.google.common.io.MoreFiles;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;

/** Notices a SQLite file that is missing, empty or cut short. A server that started on such a file would look healthy, and check nothing. */
public final class DatabaseFile {
    /** Shows that the directory has held a database, also where the master key is kept elsewhere. */
    private static final String MARKER = "initialized";

    private static final int HEADER_BYTES = 100;
    private static final int BACKUPS_NAMED = 8;

    private DatabaseFile() {}

    /**
     * Passes for a sound database, and for a directory that has never held one.
     *
     * @param backupTo where the daily backups go, if anywhere
     */
    public static void requireIntact(Path data, @Nullable Path backupTo) {
        boolean backedUpElsewhere = backupTo != null
                && entries(backupTo).stream()
                        .anyMatch(file -> file.getFileName().toString().startsWith(DailyBackups.PREFIX));
        Optional<Phrase> loss = loss(data, backedUpElsewhere);
        if (loss.isEmpty()) {
            return;
        }
        List<Path> backups = Stream.concat(Stream.of(data.resolve(Backups.FOLDER)), Stream.ofNullable(backupTo))
                .map(folder -> folder.toAbsolutePath().normalize())
                .distinct()
                .flatMap(DatabaseFile::backupsIn)
                .sorted(Comparator.comparingLong((Path file) -> file.toFile().lastModified())
                        .thenComparing(Path::toString)
                        .reversed())
                .limit(BACKUPS_NAMED)
                .toList();
        Phrase advice = backups.isEmpty()
                ? Phrase.of(
                        "No backup was found in {0}. If you have one elsewhere, put it back with `vitrina restore --force FILE`.",
                        data.resolve(Backups.FOLDER) + (backupTo == null ? "" : ", " + backupTo))
                : Phrase.of(
                        "Put a backup back with `vitrina restore --force FILE`. The newest first: {0}.",
                        Joiner.on(", ").join(backups));
        throw InvalidInput.of(
                "{0} {1} To begin a new instance instead, give it empty directories.", loss.get(), advice);
    }

    /** Gives a problem once the open database's file has been deleted or replaced. SQLite would go on writing to the old file, unseen. */
    public static Supplier<Optional<Phrase>> watch(Path data) {
        Path file = data.resolve(Sqlite.FILE);
        Optional<Object> opened = identity(file);
        return () -> identity(file).equals(opened)
                ? Optional.empty()
                : Optional.of(
                        Phrase.of(
                                "The database file has been deleted or replaced while Vitrina runs. All that is stored will be lost when it stops: restore a backup."));
    }

    /** The inode or its equivalent. Empty if the file is missing, or the file system has none. Windows lets nobody delete an open file. */
    private static Optional<Object> identity(Path file) {
        try {
            return Optional.ofNullable(
                    Files.readAttributes(file, BasicFileAttributes.class).fileKey());
        } catch (IOException missing) {
            return Optional.empty();
        }
    }

    /** Says how the database was lost. Empty if it is sound, or if there has never been one. */
    static Optional<Phrase> loss(Path data, boolean backedUpElsewhere) {
        Path file = data.resolve(Sqlite.FILE);
        // Before the file itself is looked for, since another process may be making both.
        boolean used = Stream.of(Vault.FILE, MARKER, Sqlite.FILE + "-wal")
                        .map(data::resolve)
                        .anyMatch(Files::exists)
                || backupsIn(data.resolve(Backups.FOLDER)).findAny().isPresent();
        if (!Files.exists(file)) {
            return used || backedUpElsewhere
                    ? Optional.of(Phrase.of(
                            "The database {0} is missing, although there has been an instance here. If that one uses PostgreSQL, give --database.",
                            file))
                    : Optional.empty();
        }
        try {
            if (Files.size(file) == 0) {
                return Optional.of(Phrase.of("The database {0} is empty.", file));
            }
            return isDamaged(file)
                    ? Optional.of(Phrase.of("The database {0} is damaged or incomplete.", file))
                    : Optional.empty();
        } catch (IOException e) {
            throw InvalidInput.of("The database {0} cannot be opened: {1}.", file, FileErrors.describe(e));
        }
    }

    static void markInitialized(DataDirectory directory) {
        try {
            directory.privateFile(MARKER);
        } catch (IOException full) {
            // A full disk must not stop the start. The next one tries again.
        }
    }

    /** A whole check takes long, so it is made only if the file is shorter than its header says. The log may hold the rest. */
    private static boolean isDamaged(Path file) throws IOException {
        ByteBuffer header;
        try (InputStream in = Files.newInputStream(file)) {
            header = ByteBuffer.wrap(in.readNBytes(HEADER_BYTES));
        }
        if (header.limit() < HEADER_BYTES || !Sqlite.isDatabase(file)) {
            return true;
        }
        // By "Database File Format" at sqlite.org: the page size is at 16 (1 means 65536), the page count at 28.
        int pageSize = header.getChar(16) == 1 ? 65_536 : header.getChar(16);
        boolean cutShort = Files.size(file) < pageSize * Integer.toUnsignedLong(header.getInt(28));
        try {
            return Sqlite.readWithoutTrace(file, handle -> {
                int objects = handle.select("SELECT COUNT(*) FROM sqlite_schema")
                        .mapTo(int.class)
                        .one();
                return objects == 0 || (cutShort && !passesQuickCheck(handle));
            });
        } catch (JdbiException e) {
            // Any other failure, such as a lock or a full disk, is met again and reported when the database is opened.
            return Database.describe(e).equals(Database.DAMAGED);
        }
    }

    static boolean passesQuickCheck(Handle handle) {
        return handle.select("PRAGMA quick_check(1)")
                .mapTo(String.class)
                .first()
                .equals("ok");
    }

    private static Stream<Path> backupsIn(Path folder) {
        return entries(folder).stream().filter(file -> file.toString().endsWith(".zip"));
    }

    /** Empty if the folder is missing. */
    private static List<Path> entries(Path folder) {
        try {
            return MoreFiles.listFiles(folder);
        } catch (IOException absent) {
            return List.of();
        }
    }
}

package com.vitrinaengine.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.jdbi.v3.core.JdbiException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A backup is a zip file of one moment of the SQLite database, and the master key. It appears whole or not at all. */
public final class Backups {
    private static final Logger LOG = LoggerFactory.getLogger(Backups.class);
    static final String FOLDER = "backups";

    /**
     * The instance that a restore replaced.
     *
     * @param aside the directory to which its files were moved
     */
    public record Replaced(Path aside, CarryOver.Report carryOver) {}

    private Backups() {}

    /** Works beside a running server, and never migrates. Returns whether there was a master key to include. */
    public static boolean write(Path data, Path file) {
        Path target = file.toAbsolutePath();
        Path key = data.resolve(Vault.FILE);
        try (Scratch scratch = Scratch.in(requireNonNullElse(target.getParent(), target))) {
            Path snapshot = scratch.path().resolve(Sqlite.FILE);
            Sqlite.readOnly(
                    data.resolve(Sqlite.FILE), "", handle -> handle.execute("VACUUM INTO ?", snapshot.toString()));
            requireSound(snapshot, data.resolve(Sqlite.FILE));
            List<Path> members = Files.exists(key) ? List.of(snapshot, key) : List.of(snapshot);
            Path draft = Files.createFile(scratch.path().resolve("backup"), DataDirectory.permissions("rw-------"));
            try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(draft)))) {
                zip.setLevel(Deflater.BEST_SPEED);
                for (Path member : members) {
                    zip.putNextEntry(new ZipEntry(member.getFileName().toString()));
                    Files.copy(member, zip);
                }
            }
            syncAndMove(draft, target);
            return members.contains(key);
        } catch (IOException e) {
            throw InvalidInput.of("The backup {0} cannot be written: {1}.", file, FileErrors.describe(e));
        } catch (JdbiException e) {
            throw InvalidInput.of("The backup {0} cannot be written: {1}.", file, Database.describe(e));
        }
    }

    /**
     * Checks the backup before it touches anything, and applies {@link CarryOver} from the instance that it replaces.
     *
     * @param replace whether an existing instance may be moved aside
     */
    public static Optional<Replaced> restore(Path file, DataDirectory directory, boolean replace, Instant now) {
        Path data = directory.path();
        try (Closeable unused = directory.claim();
                Scratch scratch = Scratch.in(data)) {
            List<String> members = unpack(file, scratch.path());
            List<Path> inTheWay = inTheWay(data, members);
            // Where the database is lost and the key is the backup's own, there is no instance to protect.
            boolean lost = DatabaseFile.loss(data, false).isPresent();
            Path key = data.resolve(Vault.FILE);
            boolean otherKey =
                    inTheWay.contains(key) && Files.mismatch(key, scratch.path().resolve(Vault.FILE)) >= 0;
            if (!inTheWay.isEmpty() && !replace && (!lost || otherKey)) {
                throw InvalidInput.of(
                        "There is an instance in {0} already. Restore into another directory, or add --force to replace it.",
                        data);
            }
            CarryOver.Report carried = lost || !Sqlite.existsIn(data)
                    ? CarryOver.Report.NOTHING_READ
                    : CarryOver.run(data.resolve(Sqlite.FILE), scratch.path().resolve(Sqlite.FILE), now);
            markServersStopped(scratch.path().resolve(Sqlite.FILE));
            Path aside = inTheWay.isEmpty() ? null : Files.createTempDirectory(folder(directory), "replaced-");
            // Reading the old database may have made a log and its index, or removed them.
            for (Path old : inTheWay(data, members)) {
                Files.move(old, requireNonNull(aside).resolve(old.getFileName()));
            }
            for (String member : members) {
                syncAndMove(scratch.path().resolve(member), data.resolve(member));
            }
            return Optional.ofNullable(aside).map(folder -> new Replaced(folder, carried));
        } catch (JdbiException e) {
            throw InvalidInput.of("{0} cannot be restored: {1}.", file, Database.describe(e));
        } catch (IOException e) {
            throw InvalidInput.of("{0} cannot be restored: {1}.", file, FileErrors.describe(e));
        }
    }

    /** The server that ran while the backup was made would otherwise be announced as having crashed. Older schemas note no runs. */
    private static void markServersStopped(Path restored) {
        Sqlite.edit(restored, handle -> {
            String hasRuns = "SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'server_runs')";
            return handle.select(hasRuns).mapTo(boolean.class).one()
                    ? handle.execute("UPDATE server_runs SET stopped = TRUE")
                    : 0;
        });
    }

    /** The files that a restore must move aside. They include the old database's log, which would be replayed into the new one. */
    private static List<Path> inTheWay(Path data, List<String> members) {
        return Stream.concat(Stream.of(Sqlite.FILE + "-wal", Sqlite.FILE + "-shm"), members.stream())
                .map(data::resolve)
                .filter(Files::exists)
                .toList();
    }

    static void beforeUpgrade(DataDirectory directory, String version) {
        try {
            Path file = folder(directory).resolve("before-upgrade-from-schema-" + version + ".zip");
            write(directory.path(), file);
            LOG.info("Upgrading the database. It was backed up to {}.", file);
        } catch (IOException | InvalidInput e) {
            throw InvalidInput.of(
                    "The database was not upgraded, because it could not be backed up first. {0}",
                    e instanceof IOException failure
                            ? Phrase.of("The cause: {0}.", FileErrors.describe(failure))
                            : e.getMessage());
        }
    }

    private static Path folder(DataDirectory directory) throws IOException {
        return Files.createDirectories(directory.path().resolve(FOLDER), DataDirectory.permissions("rwx------"));
    }

    /** Takes the two known names and no other, so an entry cannot land elsewhere. Returns them with the key first. */
    private static List<String> unpack(Path file, Path into) throws IOException {
        List<String> known = List.of(Vault.FILE, Sqlite.FILE);
        try (ZipInputStream zip = new ZipInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                if (!known.contains(entry.getName())) {
                    throw notABackup(file);
                }
                try (OutputStream out = Files.newOutputStream(
                        Files.createFile(into.resolve(entry.getName()), DataDirectory.permissions("rw-------")))) {
                    zip.transferTo(out);
                }
            }
            if (!Files.exists(into.resolve(Sqlite.FILE))) {
                throw notABackup(file);
            }
            // Reading as a stream checks each entry's sum, but would not miss an end that is cut off between two.
            new ZipFile(file.toFile()).close();
            Sqlite.requireNotNewer(requireSound(into.resolve(Sqlite.FILE), file), file);
        } catch (ZipException | EOFException | IllegalArgumentException | JdbiException e) {
            throw InvalidInput.of("{0} is damaged or incomplete. Nothing was changed.", file);
        }
        return known.stream().filter(name -> Files.exists(into.resolve(name))).toList();
    }

    private static InvalidInput notABackup(Path file) {
        return InvalidInput.of("{0} is not a backup of Vitrina's. Nothing was changed.", file);
    }

    /** Throws if the database is damaged, and returns its schema's version. */
    private static int requireSound(Path database, Path origin) {
        return Sqlite.inspect(database, handle -> {
            int version = handle.select("PRAGMA user_version").mapTo(int.class).one();
            if (version == 0 || !DatabaseFile.passesQuickCheck(handle)) {
                throw InvalidInput.of("{0} is damaged or incomplete. Nothing was changed.", origin);
            }
            return version;
        });
    }

    private static void syncAndMove(Path draft, Path target) throws IOException {
        try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
            channel.force(true);
        }
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    }
}

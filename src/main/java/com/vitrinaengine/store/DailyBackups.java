package com.vitrinaengine.store;

import com.google.common.collect.Iterables;
import com.google.common.io.MoreFiles;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Time;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes a backup a day, and keeps the last seven. The files' names are its only memory, so a restart changes nothing.
 * They hold a tag of the instance, and no file without that tag is ever deleted.
 */
public final class DailyBackups {
    private static final Logger LOG = LoggerFactory.getLogger(DailyBackups.class);
    static final String PREFIX = "vitrina-daily-";
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss'.zip'", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final int KEPT = 7;
    private static final Duration EVERY = Duration.ofDays(1);
    private static final Duration RETRY_AFTER = Duration.ofMinutes(10);
    private static final Duration STUCK_AFTER = Duration.ofHours(2);

    /** A backup that is dated further ahead was made before the clock stepped back, and its age is unknown. */
    private static final Duration CLOCK_TOLERANCE = Duration.ofHours(1);

    /** Left free, in case the database is on the same disk. */
    private static final long SPARE_BYTES = 16 << 20;

    private final Path data;
    private final Path folder;
    private final String prefix;
    private final Time time;
    private volatile @Nullable Phrase failure;
    private volatile @Nullable Long workingSince;
    private long retryAt = Long.MIN_VALUE;

    /** @param instance any text that is this instance's alone, and that a restore brings back */
    public DailyBackups(Path data, Path folder, String instance, Time time) {
        this.data = data;
        this.folder = folder.toAbsolutePath().normalize();
        this.time = time;
        prefix = PREFIX + Randoms.digest(instance).substring(0, 8) + "-";
    }

    /**
     * Makes the directory, but not its parents: a missing parent is likelier a typing error, or a disk that is not mounted.
     *
     * @param inUse whether the instance has run before. It then starts all the same, and announces that it cannot back up.
     */
    public static void prepare(Path folder, boolean inUse) {
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectory(folder, DataDirectory.permissions("rwx------"));
            }
            if (!Files.isWritable(folder) || !Files.isReadable(folder)) {
                throw new AccessDeniedException(folder.toString());
            }
        } catch (IOException e) {
            if (!inUse || Files.isRegularFile(folder)) {
                throw InvalidInput.about(
                        "--backup-to", "The directory {0} cannot be used: {1}.", folder, FileErrors.describe(e));
            }
        }
    }

    /** Makes the backup if one is due. It reads a snapshot of the database, and so holds up no writer. */
    public void work() {
        if (time.steadyMillis() < retryAt) {
            return;
        }
        workingSince = time.steadyMillis();
        try {
            backUpIfDue();
            failure = null;
        } catch (IOException e) {
            fail(Phrase.verbatim(FileErrors.describe(e) + "."));
        } catch (InvalidInput e) {
            fail(e.phrase());
        } catch (RuntimeException e) {
            LOG.error("The daily backup failed inside Vitrina", e);
            fail(Phrase.of("Something went wrong inside Vitrina. The server's log says what."));
        } finally {
            workingSince = null;
        }
    }

    /** Why the backup that is due has not been made. This method never waits for the disk. */
    public Optional<Phrase> problem() {
        Long since = workingSince;
        return since != null && time.steadyMillis() - since > STUCK_AFTER.toMillis()
                ? Optional.of(Phrase.of("The daily backup to {0} has been under way for over two hours.", folder))
                : Optional.ofNullable(failure);
    }

    private void fail(Phrase cause) {
        Phrase problem = Phrase.of("The daily backup to {0} failed: {1}", folder, cause);
        if (failure == null) {
            LOG.error("{} Trying again every ten minutes.", problem);
        }
        failure = problem;
        retryAt = time.steadyMillis() + RETRY_AFTER.toMillis();
    }

    private void backUpIfDue() throws IOException {
        Instant now = time.now();
        if (existingBackups().values().stream()
                .noneMatch(at -> at.isAfter(now.minus(EVERY)) && at.isBefore(now.plus(CLOCK_TOLERANCE)))) {
            write(folder.resolve(prefix + TIME.format(now)));
        }
        // Backups that are dated in the future count as the oldest, or they would never be deleted.
        List<Path> newestFirst = existingBackups().entrySet().stream()
                .sorted(Map.Entry.comparingByValue(
                        Comparator.comparing((Instant at) -> at.isAfter(now.plus(CLOCK_TOLERANCE)))
                                .thenComparing(Comparator.reverseOrder())))
                .map(Map.Entry::getKey)
                .toList();
        for (Path old : Iterables.skip(newestFirst, KEPT)) {
            Files.deleteIfExists(old);
        }
    }

    private void write(Path file) throws IOException {
        // The working directory always has the same name, so that a crash's leftovers are cleared away.
        Path unfinished = folder.resolve("." + prefix + "unfinished");
        if (Files.exists(unfinished)) {
            new Scratch(unfinished).close();
        }
        // For a copy of the database, and then for the zip file beside it.
        long needed = 2 * Files.size(data.resolve(Sqlite.FILE)) + SPARE_BYTES;
        if (Files.getFileStore(folder).getUsableSpace() < needed) {
            throw InvalidInput.of("Its disk has less than the {0} MiB of room that it needs.", needed >> 20);
        }
        try (Scratch scratch = new Scratch(Files.createDirectory(unfinished, DataDirectory.permissions("rwx------")))) {
            Path draft = scratch.path().resolve(file.getFileName());
            boolean withKey = Backups.write(data, draft);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            LOG.info("Backed up to {}.{}", file, withKey ? "" : " It is of no use without VITRINA_MASTER_KEY.");
        }
    }

    /** This instance's daily backups, with their times. */
    private Map<Path, Instant> existingBackups() throws IOException {
        Map<Path, Instant> backups = new HashMap<>();
        for (Path file : MoreFiles.listFiles(folder)) {
            String name = file.getFileName().toString();
            try {
                if (name.startsWith(prefix)) {
                    backups.put(file, TIME.parse(name.substring(prefix.length()), Instant::from));
                }
            } catch (DateTimeParseException renamed) {
                // Someone has renamed the file to keep it, so it no longer counts among the seven.
            }
        }
        return backups;
    }
}

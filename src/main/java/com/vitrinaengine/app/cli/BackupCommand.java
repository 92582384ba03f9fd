package com.vitrinaengine.app.cli;

import com.vitrinaengine.app.options.CommonOptions;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.store.Backups;
import com.vitrinaengine.store.Sqlite;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "backup",
        description = "Copy the SQLite instance and its keys into one file. Works while the server runs.")
final class BackupCommand extends Subcommand implements Callable<Integer> {
    private static final DateTimeFormatter NAME = DateTimeFormatter.ofPattern(
                    "'vitrina-'uuuuMMdd-HHmmss'.zip'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    @Parameters(
            arity = "0..1",
            paramLabel = "FILE",
            description = "Or a directory, for a file named after the time (default: the current one).")
    private Path place = Path.of("");

    @Option(names = "--overwrite", description = "Replace the file if it exists.")
    private boolean overwrite;

    @Mixin
    private final CommonOptions common = new CommonOptions();

    @Override
    public Integer call() {
        if (common.database != null) {
            throw new InvalidInput("Back up PostgreSQL with pg_dump, and keep the master key with it.");
        }
        Sqlite.requireIn(common.data);
        if (!Files.exists(place) && !place.toString().matches(".*[^/\\\\]\\.\\p{Alpha}\\p{Alnum}{1,5}")) {
            throw InvalidInput.of(
                    "There is no directory {0}. Make or mount it, or name a file, like {1}.zip.", place, place);
        }
        Path file = Files.isDirectory(place) ? place.resolve(NAME.format(time().now())) : place;
        if (Files.exists(file) && !overwrite) {
            throw InvalidInput.of("{0} exists already. Choose another name, or add --overwrite.", file);
        }
        boolean withKey = Backups.write(common.data, file);
        print(file);
        remark(
                withKey
                        ? "The backup holds the master key, so keep it as safe as the instance itself."
                        : "The master key is not in the data directory, and so not in the backup. Keep VITRINA_MASTER_KEY: the backup is of no use without it.");
        return ExitCode.FINE;
    }
}

package com.vitrinaengine.app.cli;

import com.vitrinaengine.app.options.CommonOptions;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.store.Backups;
import com.vitrinaengine.store.CarryOver;
import com.vitrinaengine.store.DataDirectory;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "restore", description = "Put a backup into the data directory. Stop the server first.")
final class RestoreCommand extends Subcommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", description = "A file that the command backup wrote.")
    private Path file = Path.of("");

    @Option(
            names = "--force",
            description =
                    "Replace an instance that is there. Its opt-outs and revocations are kept, and it is moved into backups/.")
    private boolean force;

    @Mixin
    private final CommonOptions common = new CommonOptions();

    @Override
    public Integer call() {
        if (common.database != null) {
            throw new InvalidInput("A backup is restored as SQLite. Restore it without --database, then run transfer.");
        }
        DataDirectory directory = DataDirectory.open(common.data);
        Optional<Backups.Replaced> replaced = Backups.restore(file, directory, force, time().now());
        print("Restored into " + directory.path() + ".");
        replaced.ifPresentOrElse(
                this::describe,
                () -> print(
                        "It knows nothing of opt-outs added, or keys and tokens revoked, since the backup. Do those again."));
        return ExitCode.FINE;
    }

    private void describe(Backups.Replaced replaced) {
        CarryOver.Report report = replaced.carryOver();
        print("The instance that was there is now in " + replaced.aside() + ".");
        if (!report.continuous()) {
            print(
                    "That was another instance, or an older copy of this one. Tokens, ping URLs and accounts are as in the backup.");
        }
        if (!report.carried().isEmpty()) {
            print("Carried over from it:");
            report.carried().forEach(line -> print("  " + line));
        } else if (report.failed().isEmpty()) {
            print("It had no opt-out or revocation to carry over.");
        }
        if (report.openAlertsLost()) {
            print(
                    "Its open alerts were not carried over, because the backup is of another release. Close them at the pager.");
        }
        if (!report.failed().isEmpty()) {
            print(
                    "Its database could not be read, so these could not be carried over. Do again what was done since the backup:");
            report.failed().forEach(line -> print("  " + line));
        }
    }
}

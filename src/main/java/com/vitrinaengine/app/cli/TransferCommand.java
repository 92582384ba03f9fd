package com.vitrinaengine.app.cli;

import com.google.common.base.Strings;
import com.vitrinaengine.app.options.CommonOptions;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.history.Partitions;
import com.vitrinaengine.store.DataDirectory;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Postgresql;
import com.vitrinaengine.store.Sqlite;
import com.vitrinaengine.store.Transfer;
import java.io.Closeable;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jdbi.v3.core.Handle;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "transfer",
        description = "Copy the SQLite instance in --data, whole, into the empty PostgreSQL database in --database.")
final class TransferCommand extends Subcommand implements Callable<Integer>, Transfer.Observer {
    private static final int WIDTH = 40;

    @Mixin
    private final CommonOptions common = new CommonOptions();

    private long shown = -1;

    @Override
    public Integer call() throws IOException {
        if (common.database == null) {
            throw new InvalidInput("Name the PostgreSQL database with --database.");
        }
        Sqlite.requireIn(common.data);
        DataDirectory directory = DataDirectory.open(common.data);
        try (Closeable unused = directory.claim();
                Database source = Sqlite.open(directory);
                Database target = Postgresql.open(common.database)) {
            long rows = Transfer.copy(source, target, this);
            process().err().println();
            print("Copied " + Phrase.count(rows, "row")
                    + ". Start the server with --database from now on; every replica needs the same master key.");
            print("The SQLite file is unchanged. Do not run a server on it as well: sites would be asked twice.");
        }
        return ExitCode.FINE;
    }

    @Override
    public void prepare(Handle target, String table, Set<Object> firstColumn) {
        Partitions.prepare(target, table, firstColumn);
    }

    @Override
    public void progress(long done, long total) {
        long percent = 100 * done / total;
        if (percent != shown) {
            shown = percent;
            process()
                    .err()
                    .print("\r[" + Strings.padEnd("#".repeat((int) (WIDTH * done / total)), WIDTH, '.') + "] " + percent
                            + "% of " + Phrase.count(total, "row"));
            process().err().flush();
        }
    }
}

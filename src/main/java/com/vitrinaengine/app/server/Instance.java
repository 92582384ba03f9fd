package com.vitrinaengine.app.server;

import com.vitrinaengine.accounts.Audit;
import com.vitrinaengine.accounts.KeyAdmin;
import com.vitrinaengine.app.options.CommonOptions;
import com.vitrinaengine.app.options.ProcessContext;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.identity.Identity;
import com.vitrinaengine.identity.InstanceProfile;
import com.vitrinaengine.identity.KeyRing;
import com.vitrinaengine.identity.RequestSigner;
import com.vitrinaengine.net.Egress;
import com.vitrinaengine.optout.OptOuts;
import com.vitrinaengine.optout.StopList;
import com.vitrinaengine.store.DataDirectory;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Postgresql;
import com.vitrinaengine.store.Sqlite;
import com.vitrinaengine.store.Vault;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** An opened data directory: what the server and the commands that run beside it both start from. */
public record Instance(Database database, Vault vault, KeyRing keys, StopList stopList, Audit audit, Time time)
        implements AutoCloseable {
    /** Makes the directory, the database and the first key if they are missing. */
    public static Instance open(CommonOptions options, ProcessContext process) {
        return open(options.data, options.database, process);
    }

    public static Instance open(Path data, @Nullable String postgresql, ProcessContext process) {
        DataDirectory directory = DataDirectory.open(data);
        Database database = postgresql == null ? Sqlite.open(directory) : Postgresql.open(postgresql);
        try {
            Vault vault = Vault.open(directory, database, process.variable("VITRINA_MASTER_KEY"));
            return new Instance(
                    database,
                    vault,
                    new KeyRing(database, vault, process.time()),
                    new StopList(database),
                    new Audit(database, process.time()),
                    process.time());
        } catch (RuntimeException e) {
            database.close();
            throw e;
        }
    }

    /** Refuses to create an instance, so that a mistyped --data does not silently start a second one. */
    public static Instance openExisting(CommonOptions options, ProcessContext process) {
        if (options.database == null) {
            Sqlite.requireIn(options.data);
        } else {
            Postgresql.requireInstance(options.database);
        }
        return open(options, process);
    }

    /** Creates the instance if there is none, and then says so on standard error. */
    public static Instance openOrAnnounce(CommonOptions options, ProcessContext process) {
        if (!options.hasInstance()) {
            process.err()
                    .println("vitrina: There was no instance in "
                            + options.data.toAbsolutePath().normalize()
                            + ", so this is a new one. If you meant another, name it with --data.");
        }
        return open(options, process);
    }

    /** The identity of a command: its own --public-url, or else the server's. */
    public Identity identity(CommonOptions options) {
        return options.identity(
                options.publicUrl().or(new InstanceProfile(database)::publicUrl), CommonOptions.DEFAULT_LISTEN);
    }

    public Egress egress(Egress.Settings settings, Identity identity) {
        return new Egress(settings, signer(identity), stopList, time);
    }

    public RequestSigner signer(Identity identity) {
        return new RequestSigner(identity, keys, time);
    }

    public KeyAdmin keyAdmin() {
        return new KeyAdmin(keys, database, audit);
    }

    public OptOuts optOuts() {
        return new OptOuts(database, audit, stopList, time);
    }

    @Override
    public void close() {
        database.close();
    }
}

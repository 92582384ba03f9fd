package com.vitrinaengine.cli;

import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.egress.Egress;
import com.vitrinaengine.identity.Identity;
import com.vitrinaengine.identity.KeyRing;
import com.vitrinaengine.identity.Profile;
import com.vitrinaengine.identity.RequestSigner;
import com.vitrinaengine.optout.OptOuts;
import com.vitrinaengine.optout.StopList;
import com.vitrinaengine.store.DataDirectory;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Vault;
import java.nio.file.Path;

/** An opened data directory: what the server and the commands that run beside it both start from. */
record Instance(Database database, Vault vault, KeyRing keys, StopList stopList, Time time) implements AutoCloseable {
    /** Makes the directory, the database and the first key if they are missing. */
    static Instance open(Path data, World world) {
        DataDirectory directory = DataDirectory.open(data);
        Database database = Database.open(directory);
        try {
            Vault vault = Vault.open(directory, database, world.variable("VITRINA_MASTER_KEY"));
            return new Instance(
                    database, vault, new KeyRing(database, vault, world.time()), new StopList(database), world.time());
        } catch (RuntimeException e) {
            database.close();
            throw e;
        }
    }

    /** For commands that would do harm by succeeding on a new, empty instance after a slip in --data. */
    static Instance openExisting(Path data, World world) {
        if (!Database.existsIn(data)) {
            throw new InvalidInput("There is no Vitrina instance in "
                    + data.toAbsolutePath().normalize() + ". Name its directory with --data.");
        }
        return open(data, world);
    }

    /** The identity of a command: its own --public-url, or else the server's. */
    Identity identity(CommonOptions options) {
        return options.identity(options.publicUrl().or(new Profile(database)::publicUrl), CommonOptions.DEFAULT_LISTEN);
    }

    Egress egress(Egress.Settings settings, Identity identity) {
        return new Egress(settings, new RequestSigner(identity, keys, time), stopList::covers, time);
    }

    OptOuts optOuts() {
        return new OptOuts(database, stopList, time);
    }

    @Override
    public void close() {
        database.close();
    }
}

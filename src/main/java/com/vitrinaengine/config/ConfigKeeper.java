package com.vitrinaengine.config;

import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Audit;
import com.vitrinaengine.accounts.Workspaces;
import com.vitrinaengine.alerting.ConfigStatus;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Reconciliation;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.FileErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the first workspace in step with the config file or directory. A bad edit leaves the last good config running. */
public final class ConfigKeeper {
    private static final Logger LOG = LoggerFactory.getLogger(ConfigKeeper.class);

    private final Path file;
    private final Map<String, String> environment;
    private final Database database;
    private final Reconciler reconciler;
    private final ConfigStatus configStatus;
    private final Audit audit;
    private final Runnable applied;
    /** A valid config that the database refused, as for naming a channel that does not exist yet. Any audited change retries it. */
    private @Nullable Config refusedConfig;

    private long refusedAtRevision;
    private String handledVersion = "";
    private String lastSeenVersion = "";

    public ConfigKeeper(
            Path file,
            Map<String, String> environment,
            Database database,
            Reconciler reconciler,
            ConfigStatus configStatus,
            Audit audit,
            Runnable applied) {
        this.file = file;
        this.environment = environment;
        this.database = database;
        this.reconciler = reconciler;
        this.configStatus = configStatus;
        this.audit = audit;
        this.applied = applied;
    }

    /** Applies the file. If it is refused, the last good config keeps running; if there has never been one, this throws. */
    public void start() {
        handledVersion = version();
        try {
            load(read());
        } catch (InvalidInput e) {
            if (!configStatus.wasEverApplied()) {
                throw e;
            }
            reject(e);
        }
    }

    /** Applies a change once the file has been the same on two calls, so that a half-written file is not read. */
    public void poll() {
        String version = version();
        boolean unchanged = version.equals(lastSeenVersion);
        lastSeenVersion = version;
        try {
            if (unchanged && !version.equals(handledVersion)) {
                refusedConfig = null;
                load(read());
                handledVersion = version;
            } else if (refusedConfig != null
                    && version.equals(handledVersion)
                    && audit.revision() != refusedAtRevision) {
                load(refusedConfig);
            }
        } catch (InvalidInput e) {
            reject(e);
            handledVersion = version;
        }
    }

    private Config read() {
        return InputBudget.withinMemory(
                () -> Config.read(ConfigFile.at(file), environment, Set.of(Config.Demand.VARIABLES_SET)));
    }

    private void load(Config config) {
        long revision = audit.revision();
        InputBudget.withinMemory(() -> {
            try {
                Config prepared = config.preparedFor(Workspaces.FIRST, reconciler.statusPages());
                Actor actor = Actor.operator("config file");
                return database.write(handle -> {
                    reconciler.apply(handle, actor, file.toString(), prepared, Reconciliation.Mode.FOLLOWING);
                    configStatus.applied(handle);
                    return config;
                });
            } catch (InvalidInput e) {
                refusedConfig = config;
                refusedAtRevision = revision;
                throw e;
            }
        });
        refusedConfig = null;
        applied.run();
        LOG.info(
                "Applied {}: {} and {}.",
                file,
                Phrase.count(config.monitors().size(), "monitor"),
                Phrase.count(config.channels().size(), "channel"));
    }

    private void reject(InvalidInput problem) {
        LOG.error("The config was not applied, and the last good one keeps running.\n{}", problem.getMessage());
        // This is sent to channels, so it is kept short. The log has all of it.
        configStatus.rejected(problem.phrase().firstLines(10));
    }

    private String version() {
        try {
            return ConfigFile.paths(file).stream()
                    .map(path -> path + " " + version(path))
                    .collect(Collectors.joining("\n"));
        } catch (InvalidInput e) {
            return e.phrase().toString();
        }
    }

    /** Follows links and includes the file's identity, which catches an atomic rename and a swapped link alike. */
    private static String version(Path file) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return attributes.lastModifiedTime() + " " + attributes.size() + " " + attributes.fileKey() + " "
                    + Files.isReadable(file);
        } catch (IOException e) {
            return FileErrors.describe(e);
        }
    }
}

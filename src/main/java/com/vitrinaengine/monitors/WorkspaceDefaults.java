package com.vitrinaengine.monitors;

import com.google.common.collect.ImmutableMap;
import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Audit;
import com.vitrinaengine.core.Forbidden;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Reconciliation;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.monitors.spec.MonitorDefaults;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Stores each workspace's {@link MonitorDefaults}. Defaults that come from a config file are read-only elsewhere. */
public record WorkspaceDefaults(Database database, Monitors monitors, Audit audit) {
    /** @param damaged whether the stored defaults cannot be read. {@link MonitorDefaults#NONE} then stands in for them. */
    public record Current(MonitorDefaults defaults, boolean fromConfig, boolean damaged) {
        static final Current NONE = new Current(MonitorDefaults.NONE, false);

        public Current(MonitorDefaults defaults, boolean fromConfig) {
            this(defaults, fromConfig, false);
        }

        /** The monitor as it is checked. Without the workspace's rules a web check could pass wrongly, so none is made. */
        Monitor applyTo(Monitor monitor) {
            return damaged && monitor.damage() == null && monitor.spec().url() instanceof WebUrl
                    ? monitor.withDamage(
                            Phrase.of(
                                    "The stored defaults of this workspace are damaged, so its web monitors are not checked. Enter them again in Settings."))
                    : monitor.with(monitor.life(), defaults.withRules(monitor.spec()));
        }
    }

    public static Current of(Handle handle, long workspace) {
        return handle.select("SELECT defaults, defaults_from_config FROM workspaces WHERE serial = ?", workspace)
                .map((row, context) -> read(row))
                .one();
    }

    /** Reads the defaults of all workspaces, and returns a function that gives any monitor as it is checked. */
    static UnaryOperator<Monitor> ofAllWorkspaces(Handle handle) {
        Map<Long, Current> all = ImmutableMap.copyOf(
                handle.select("SELECT serial, defaults, defaults_from_config FROM workspaces WHERE defaults <> '{}'")
                        .map((row, context) -> Map.entry(row.getLong("serial"), read(row)))
                        .list());
        return monitor -> all.getOrDefault(monitor.workspace(), Current.NONE).applyTo(monitor);
    }

    public Current of(long workspace) {
        return database.read(handle -> of(handle, workspace));
    }

    /** The changes are parsed before the transaction, and again if someone else has saved the defaults meanwhile. */
    public MonitorDefaults edit(Actor actor, Node changes) {
        Current seen = of(actor.workspace());
        if (seen.fromConfig()) {
            throw new Forbidden("This comes from the config file and is read-only here. Change it in the file.");
        }
        MonitorDefaults wanted = seen.defaults().edit(changes);
        boolean stored = monitors.write(handle -> {
            boolean unchanged = of(handle, actor.workspace()).equals(seen);
            if (unchanged) {
                store(handle, actor, new Current(wanted, false));
            }
            return unchanged;
        });
        return stored ? wanted : edit(actor, changes);
    }

    /** @param wanted null if the file has no such section */
    public void applyConfig(Handle handle, Actor actor, @Nullable MonitorDefaults wanted, Reconciliation.Mode mode) {
        if (wanted != null) {
            store(handle, actor, new Current(wanted, true));
        } else if (mode.prunes()
                && (mode.adopts() || of(handle, actor.workspace()).fromConfig())) {
            store(handle, actor, new Current(MonitorDefaults.NONE, false));
        }
    }

    public void store(Handle handle, Actor actor, Current wanted) {
        Current stored = of(handle, actor.workspace());
        MonitorDefaults before = stored.defaults();
        MonitorDefaults after = wanted.defaults();
        handle.execute(
                "UPDATE workspaces SET defaults = ?, defaults_from_config = ? WHERE serial = ?",
                Json.write(after.document()),
                wanted.fromConfig(),
                actor.workspace());
        if (!before.equals(after) || stored.damaged()) {
            // A new revision makes the scheduler read a monitor again.
            List<MonitorEdit> affected = MonitorRows.active(handle, actor.workspace()).stream()
                    .filter(it -> !stored.applyTo(it).equals(wanted.applyTo(it)))
                    .map(it -> new MonitorEdit(it.withDamage(stored.applyTo(it).damage()), it))
                    .toList();
            monitors.writer(handle, actor.workspace()).change(affected);
            WarningChanges.endIgnored(
                    handle,
                    actor.workspace(),
                    MonitorSelect.active(handle, actor.workspace()),
                    monitors.time().now());
            String differences = Audit.differences(new HashMap<>(before.document()), new HashMap<>(after.document()));
            audit.record(handle, actor, "defaults.changed", "", differences);
        }
    }

    private static Current read(ResultSet row) throws SQLException {
        boolean fromConfig = row.getBoolean("defaults_from_config");
        return Columns.orElse(
                () -> new Current(MonitorDefaults.decode(row.getString("defaults")), fromConfig),
                () -> new Current(MonitorDefaults.NONE, fromConfig, true));
    }
}

package com.vitrinaengine.alerting;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Audit;
import com.vitrinaengine.alerting.webhook.Webhook;
import com.vitrinaengine.core.Forbidden;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.NotFound;
import com.vitrinaengine.core.Pairing;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.core.net.OptOutScope;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Randoms;
import com.vitrinaengine.store.Vault;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import tools.jackson.databind.JsonNode;

/** A workspace's channels. Their settings are encrypted at rest. */
public final class Channels {
    public static final int LIMIT = 1000;

    private final Database database;
    private final Vault vault;
    private final Audit audit;

    public Channels(Database database, Vault vault, Time time) {
        audit = new Audit(database, time);
        this.database = database;
        this.vault = vault;
    }

    public List<AlertChannel> all(long workspace) {
        return database.read(handle -> all(handle, workspace));
    }

    public AlertChannel get(long workspace, String id) {
        return database.read(handle -> get(handle, workspace, id));
    }

    public AlertChannel create(Actor actor, Node input) {
        long workspace = actor.workspace();
        ChannelSpec spec = ChannelSpec.read(input, null);
        return database.write(handle -> {
            List<AlertChannel> others = all(handle, workspace);
            requireFreeName(others, spec);
            requireRoom(others.size() + 1);
            audit.record(
                    handle,
                    actor,
                    "channel.created",
                    spec.name(),
                    spec.webhook().url().authority());
            return get(handle, workspace, insert(handle, workspace, spec, false));
        });
    }

    public AlertChannel edit(Actor actor, String id, Node changes) {
        long workspace = actor.workspace();
        return database.write(handle -> {
            AlertChannel channel = editable(handle, workspace, id);
            ChannelSpec spec = ChannelSpec.read(changes, channel.spec());
            requireFreeName(
                    all(handle, workspace).stream()
                            .filter(other -> !other.id().equals(id))
                            .toList(),
                    spec);
            update(handle, channel, spec);
            audit.record(
                    handle,
                    actor,
                    "channel.changed",
                    spec.name(),
                    spec.webhook().url().authority());
            return get(handle, workspace, id);
        });
    }

    public void delete(Actor actor, String id) {
        database.update(handle -> {
            AlertChannel channel = editable(handle, actor.workspace(), id);
            remove(handle, channel);
            audit.record(handle, actor, "channel.deleted", channel.spec().name(), "");
        });
    }

    /** Whether an opt-out would stop a channel of any workspace. */
    public boolean anyCoveredBy(Handle handle, OptOutScope scope) {
        return handle.select("SELECT * FROM channels").map((row, context) -> read(row)).list().stream()
                .anyMatch(channel -> scope.covers(channel.spec().webhook().url()));
    }

    /**
     * Adds and updates the config file's channels. One keeps its queue if its name or its URL is unchanged.
     *
     * @return those that the file no longer has, to be removed once no monitor names them
     */
    public List<AlertChannel> applyConfig(Handle handle, long workspace, List<ChannelSpec> wanted) {
        Map<Boolean, List<AlertChannel>> stored =
                all(handle, workspace).stream().collect(Collectors.partitioningBy(AlertChannel::fromConfig));
        List<AlertChannel> others = stored.getOrDefault(false, List.of());
        requireRoom(others.size() + wanted.size());
        Pairing<ChannelSpec, AlertChannel> pairing = new Pairing<>(wanted, stored.getOrDefault(true, List.of()));
        pairing.by(ChannelSpec::name, channel -> channel.spec().name());
        pairing.by(
                spec -> spec.webhook().url(),
                channel -> channel.spec().webhook().url());
        for (ChannelSpec spec : wanted) {
            requireFreeName(others, spec);
            AlertChannel channel = pairing.partner(spec);
            if (channel == null) {
                insert(handle, workspace, spec, true);
            } else if (!channel.spec().equals(spec)) {
                update(handle, channel, spec);
            }
        }
        return pairing.leftOver();
    }

    public void remove(Handle handle, AlertChannel channel) {
        long monitors = Routes.countTo(handle, channel.serial());
        if (monitors > 0) {
            throw new InvalidInput(
                    "The channel " + Text.quote(channel.spec().name()) + " cannot be removed while it is named by "
                            + Text.count(monitors, "monitor") + ", which would lose alerts. Change that first.");
        }
        handle.execute("DELETE FROM channels WHERE serial = ?", channel.serial());
    }

    AlertChannel read(ResultSet row) throws SQLException {
        JsonNode settings = Json.MAPPER.readTree(vault.unseal(row.getBytes("sealed_settings")));
        Webhook webhook = new Webhook(
                WebUrl.ofNormal(settings.path("url").asString()),
                settings.path("secret").stringValue(null));
        return new AlertChannel(
                row.getLong("serial"),
                row.getString("id"),
                row.getLong("workspace"),
                new ChannelSpec(row.getString("name"), webhook),
                row.getBoolean("from_config"));
    }

    private List<AlertChannel> all(Handle handle, long workspace) {
        return handle.select("SELECT * FROM channels WHERE workspace = ? ORDER BY serial", workspace)
                .map((row, context) -> read(row))
                .list();
    }

    private AlertChannel get(Handle handle, long workspace, String id) {
        return handle.select("SELECT * FROM channels WHERE workspace = ? AND id = ?", workspace, id)
                .map((row, context) -> read(row))
                .findOne()
                .orElseThrow(() -> new NotFound("channel"));
    }

    private AlertChannel editable(Handle handle, long workspace, String id) {
        AlertChannel channel = get(handle, workspace, id);
        if (channel.fromConfig()) {
            throw new Forbidden(
                    "This channel comes from the config file and is read-only here. Change it in the file.");
        }
        return channel;
    }

    private String insert(Handle handle, long workspace, ChannelSpec spec, boolean fromConfig) {
        String id = Randoms.id("chn");
        handle.execute(
                "INSERT INTO channels (id, workspace, name, type, sealed_settings, from_config) VALUES (?, ?, ?, ?, ?, ?)",
                id,
                workspace,
                spec.name(),
                Webhook.TYPE,
                seal(spec),
                fromConfig);
        return id;
    }

    private void update(Handle handle, AlertChannel channel, ChannelSpec spec) {
        handle.execute(
                "UPDATE channels SET name = ?, sealed_settings = ? WHERE serial = ?",
                spec.name(),
                seal(spec),
                channel.serial());
    }

    private byte[] seal(ChannelSpec spec) {
        return vault.seal(Json.write(Json.object(
                        "url",
                        spec.webhook().url().toString(),
                        "secret",
                        spec.webhook().secret()))
                .getBytes(UTF_8));
    }

    private static void requireFreeName(List<AlertChannel> others, ChannelSpec spec) {
        if (others.stream().anyMatch(other -> other.spec().name().equals(spec.name()))) {
            throw new InvalidInput(
                    "name", "There is already a channel named " + Text.quote(spec.name()) + " in the app.");
        }
    }

    private static void requireRoom(int count) {
        if (count > LIMIT) {
            throw new InvalidInput("A workspace can have at most " + Text.count(LIMIT, "channel") + ".");
        }
    }
}

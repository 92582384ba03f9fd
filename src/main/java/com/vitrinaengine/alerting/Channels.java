package com.vitrinaengine.alerting;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Audit;
import com.vitrinaengine.accounts.Workspaces;
import com.vitrinaengine.alerting.catalog.AlertChannel;
import com.vitrinaengine.alerting.catalog.ChannelSpec;
import com.vitrinaengine.alerting.catalog.ChannelTypes;
import com.vitrinaengine.alerting.catalog.Routing;
import com.vitrinaengine.alerting.channels.ChannelSettings;
import com.vitrinaengine.alerting.channels.ChannelType;
import com.vitrinaengine.alerting.delivery.ChannelHealth;
import com.vitrinaengine.alerting.delivery.DeliveryRows;
import com.vitrinaengine.alerting.delivery.Resends;
import com.vitrinaengine.alerting.event.Event;
import com.vitrinaengine.alerting.queue.MailQueue;
import com.vitrinaengine.alerting.routing.RoutedChannel;
import com.vitrinaengine.alerting.routing.RoutedChannels;
import com.vitrinaengine.alerting.routing.Routes;
import com.vitrinaengine.alerting.routing.Threads;
import com.vitrinaengine.core.Forbidden;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.NotFound;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Reconciliation;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.core.net.OptOutScope;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Randoms;
import com.vitrinaengine.store.Vault;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;

/** A workspace's channels. Their settings are encrypted at rest. */
public final class Channels {
    public static final int LIMIT = 1000;

    private final Database database;
    private final Vault vault;
    private final Audit audit;
    private final Time time;

    public Channels(Database database, Audit audit, Vault vault, Time time) {
        this.audit = audit;
        this.database = database;
        this.vault = vault;
        this.time = time;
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
        return database.write(handle -> get(handle, workspace, add(handle, actor, spec)));
    }

    /** Returns its id. */
    public String add(Handle handle, Actor actor, ChannelSpec spec) {
        List<AlertChannel> others = all(handle, actor.workspace());
        requireFreeName(others, spec);
        requireRoom(others.size() + 1);
        audit.record(
                handle,
                actor,
                "channel.created",
                spec.name(),
                spec.settings().destination().authority());
        return insert(handle, actor.workspace(), spec, false);
    }

    /** Whether a monitor's outage would reach any channel. */
    public Predicate<Event.Route> coverage(long workspace) {
        List<RoutedChannel> recipients = database.read(handle -> RoutedChannels.of(handle, workspace));
        return route -> recipients.stream().anyMatch(it -> it.takesOutageOf(route));
    }

    /** The channels that a monitor's outage goes to, at once or by escalation. */
    public List<AlertChannel> alertedFor(long workspace, Event.Route route) {
        return database.read(handle -> {
            Set<Long> serials = RoutedChannels.of(handle, workspace).stream()
                    .filter(it -> it.takesOutageOf(route))
                    .map(RoutedChannel::serial)
                    .collect(Collectors.toSet());
            return all(handle, workspace).stream()
                    .filter(channel -> serials.contains(channel.serial()))
                    .toList();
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
                    (spec.settings().destination().authority() + " "
                                    + Audit.differences(channel.spec().document(), spec.document()))
                            .strip());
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

    /** Whether an opt-out would stop one of the operator's own channels. */
    public boolean anyOwnCoveredBy(Handle handle, OptOutScope scope) {
        return all(handle, Workspaces.FIRST).stream()
                .anyMatch(channel -> channel.spec().settings().isCoveredBy(scope));
    }

    /**
     * Adds and updates the config file's channels. One keeps its queue if its name or its settings are unchanged, and one that was archived
     * comes back, with its log, by its name.
     *
     * @return those that the file no longer has, to be removed once no monitor names them
     */
    public List<AlertChannel> applyConfig(
            Handle handle, long workspace, List<ChannelSpec> wanted, Reconciliation.Mode mode) {
        List<AlertChannel> stored = all(handle, workspace);

        List<AlertChannel> others =
                stored.stream().filter(it -> !it.fromConfig() && !mode.adopts()).toList();
        List<AlertChannel> archive = handle.select(
                        "SELECT * FROM channels WHERE workspace = ? AND deleted AND from_config ORDER BY serial DESC",
                        workspace)
                .map((row, context) -> read(row))
                .list();
        BiConsumer<AlertChannel, ChannelSpec> takeOver = (channel, spec) -> {
            if (!channel.spec().equals(spec) || channel.damage() != null) {
                update(handle, channel, spec);
            }
            if (!channel.fromConfig()) {
                handle.execute("UPDATE channels SET from_config = TRUE WHERE serial = ?", channel.serial());
            }
        };
        Reconciliation<ChannelSpec, AlertChannel> plan = new Reconciliation<>(wanted, AlertChannel::spec);
        List<AlertChannel> unmatched = plan.match(
                mode.candidates(stored, AlertChannel::fromConfig),
                // Without pruning an unlisted channel is kept, so it must not be taken over for its destination alone.
                mode.prunes()
                        ? List.of(
                                ChannelSpec::name,
                                ChannelSpec::settings,
                                spec -> List.of(spec.type(), spec.settings().destination()))
                        : List.of(ChannelSpec::name, ChannelSpec::settings),
                takeOver);
        plan.match(archive, List.of(spec -> List.of(spec.name(), spec.type())), takeOver);
        requireRoom(others.size() + wanted.size() + (mode.prunes() ? 0 : unmatched.size()));
        wanted.forEach(spec -> requireFreeName(others, spec));
        plan.apply(spec -> insert(handle, workspace, spec, true));
        return mode.toRemove(unmatched);
    }

    public void remove(Handle handle, AlertChannel channel) {
        List<String> monitors = Routes.monitorsNaming(handle, channel.serial());
        if (!monitors.isEmpty()) {
            throw InvalidInput.of(
                    "The channel {0} cannot be removed while it is named by {1}, which would lose alerts: {2}. Change that first.",
                    Text.quote(channel.spec().name()),
                    Phrase.count(monitors.size(), "monitor"),
                    Text.clean(String.join(", ", monitors), 300));
        }
        if (MailQueue.uses(handle, channel.serial())) {
            throw InvalidInput.of(
                    "The channel {0} cannot be removed while a status page or a monthly report sends through it.",
                    Text.quote(channel.spec().name()));
        }
        handle.execute(
                "UPDATE channels SET deleted = TRUE, sealed_settings = ? WHERE serial = ?",
                vault.seal("{}".getBytes(UTF_8)),
                channel.serial());
        DeliveryRows.failPending(handle, channel.serial());
        Threads.channelRemoved(handle, channel);
        ChannelHealth.deleted(handle, channel, time.now());
    }

    /** Never fails for a damaged row: see {@link AlertChannel#damage}. */
    public AlertChannel read(ResultSet row) throws SQLException {
        ChannelType type = ChannelTypes.stored(row.getString("type"));
        boolean deleted = row.getBoolean("deleted");
        Optional<ChannelSettings> settings = deleted || !type.code().equals(row.getString("type"))
                ? Optional.empty()
                : Columns.orElse(() -> Optional.of(unseal(type, row.getBytes("sealed_settings"))), Optional::empty);
        Optional<Routing> routing =
                Columns.orElse(() -> Optional.of(Routing.decode(row.getString("routing"))), Optional::empty);
        Phrase damage = settings.isEmpty() && !deleted
                ? Phrase.of(
                        "The stored settings of this channel are damaged, so it is sent nothing. Enter them again and save it, or delete it.")
                : routing.isEmpty()
                        ? Phrase.of(
                                "The stored choice of monitors and events of this channel is damaged, so it is sent nothing. Choose them again and save it, or delete it.")
                        : null;
        return new AlertChannel(
                row.getLong("serial"),
                row.getString("id"),
                row.getLong("workspace"),
                new ChannelSpec(
                        row.getString("name"),
                        settings.orElseGet(() -> new ChannelSettings(type, Map.of())),
                        routing.orElse(Routing.ALL)),
                row.getBoolean("from_config"),
                Columns.instantOrNull(row, "failing_since"),
                damage);
    }

    private ChannelSettings unseal(ChannelType type, byte[] sealed) {
        Map<String, String> given = new LinkedHashMap<>();
        Json.MAPPER
                .readTree(vault.unseal(sealed))
                .forEachEntry((key, value) -> value.stringValueOpt().ifPresent(text -> given.put(key, text)));
        ChannelSettings settings = new ChannelSettings(type, given);
        var unused = type.destination(settings);
        return settings;
    }

    /** A damaged channel is announced as failing at once, since no attempt might show it before an outage does. */
    public void announceDamaged() {
        Function<Handle, List<AlertChannel>> unannounced =
                handle -> handle.select("SELECT * FROM channels WHERE NOT deleted AND NOT failure_announced")
                        .map((row, context) -> read(row))
                        .filter(channel -> channel.damage() != null)
                        .list();
        if (!database.read(unannounced).isEmpty()) {
            database.update(handle ->
                    unannounced.apply(handle).forEach(channel -> ChannelHealth.damaged(handle, channel, time.now())));
        }
    }

    public List<AlertChannel> all(Handle handle, long workspace) {
        return handle.select("SELECT * FROM channels WHERE workspace = ? AND NOT deleted ORDER BY serial", workspace)
                .map((row, context) -> read(row))
                .list();
    }

    private AlertChannel get(Handle handle, long workspace, String id) {
        return handle.select("SELECT * FROM channels WHERE workspace = ? AND id = ? AND NOT deleted", workspace, id)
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
                "INSERT INTO channels (id, workspace, name, type, sealed_settings, routing, from_config, catch_up) VALUES (?, ?, ?, ?, ?, ?, ?, TRUE)",
                id,
                workspace,
                spec.name(),
                spec.type().code(),
                seal(spec),
                Json.write(spec.routing().document()),
                fromConfig);
        return id;
    }

    private void update(Handle handle, AlertChannel channel, ChannelSpec spec) {
        handle.execute(
                "UPDATE channels SET name = ?, type = ?, sealed_settings = ?, routing = ?, catch_up = TRUE, deleted = FALSE WHERE serial = ?",
                spec.name(),
                spec.type().code(),
                seal(spec),
                Json.write(spec.routing().document()),
                channel.serial());
        if (channel.damage() != null) {
            ChannelHealth.mended(handle, channel, time.now());
        }
        if (!spec.settings().equals(channel.spec().settings()) || channel.damage() != null) {
            // What was mended is tried at once.
            handle.execute(
                    "UPDATE deliveries SET not_before = NULL WHERE channel = ? AND state = 'pending' AND not_before IS NOT NULL",
                    channel.serial());
            Resends.afterRepair(handle, channel, true, time.now());
        }
    }

    private byte[] seal(ChannelSpec spec) {
        return vault.seal(Json.write(spec.settings().given()).getBytes(UTF_8));
    }

    private static void requireFreeName(List<AlertChannel> others, ChannelSpec spec) {
        if (others.stream().anyMatch(other -> other.spec().name().equals(spec.name()))) {
            throw InvalidInput.about(
                    "name", "There is already a channel named {0} in the app.", Text.quote(spec.name()));
        }
    }

    private static void requireRoom(int count) {
        if (count > LIMIT) {
            throw InvalidInput.of("A workspace can have at most {0}.", Phrase.count(LIMIT, "channel"));
        }
    }
}

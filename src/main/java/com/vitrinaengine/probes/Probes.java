package com.vitrinaengine.probes;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import com.google.common.net.InetAddresses;
import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Audit;
import com.vitrinaengine.accounts.Workspaces;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.NotFound;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.core.net.AddressRange;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Randoms;
import java.net.InetAddress;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** The register of remote probes. A revoked probe keeps its row, since history and monitors name it. */
public record Probes(Database database, Audit audit, Time time) {
    private static final int LIMIT = 100;
    private static final Duration SEEN_EVERY = Duration.ofSeconds(5);

    /** @param token is shown only this once */
    public record Created(RemoteProbe probe, String token) {}

    /** The probes that an actor may know of. A probe in a private network may be a client's, and is hidden from other workspaces. */
    public List<String> namesFor(Actor actor) {
        return list(Actor.operator("")).stream()
                .map(RemoteProbe::location)
                .filter(it -> it.networks().isEmpty() || actor.administrator() || actor.workspace() == Workspaces.FIRST)
                .map(Location::name)
                .toList();
    }

    /** Registering a revoked name again gives that location a new token. */
    public Created create(Actor actor, Node input) {
        actor.requireAdministrator();
        Fields fields = new Fields(input, "A probe", List.of("name", "networks", "lan"));
        String name = fields.required("name", Location::parseName, null);
        String networks = AddressRange.join(
                fields.list("networks", AddressRange::parse, 100).orElse(List.of()));
        String lan = fields.optional("lan", Location::parseName).orElse(null);
        String token = "prb_" + Randoms.token();
        return database.write(handle -> {
            List<RemoteProbe> all = all(handle);
            RemoteProbe earlier =
                    Maps.uniqueIndex(all, probe -> probe.location().name()).get(name);
            if (name.equals(Location.LOCAL.name()) || (earlier != null && !earlier.revoked())) {
                throw InvalidInput.about("name", "There is already a probe named {0}.", Text.quote(name));
            }
            if (earlier != null && !Objects.equals(earlier.location().lan(), lan)) {
                throw new InvalidInput(
                        "lan", "An earlier probe with this name served another private network. Choose a new name.");
            }
            if (all.stream().filter(probe -> !probe.revoked()).count() >= LIMIT) {
                throw InvalidInput.of("An instance can have at most {0} probes.", LIMIT);
            }
            audit.recordForInstance(handle, actor, "probe.created", name, networks);
            return new Created(
                    handle.select("""
                    INSERT INTO probes (id, name, token_digest, networks, lan, condition, announced_down) VALUES (?, ?, ?, ?, ?, 'working', FALSE)
                    ON CONFLICT (name) DO UPDATE SET token_digest = excluded.token_digest, networks = excluded.networks, seen_at = NULL
                    RETURNING *""", Randoms.id("loc"), name, Randoms.digest(token), networks, lan)
                            .map((row, context) -> read(row))
                            .one(),
                    token);
        });
    }

    /** The probes that are not revoked. */
    public List<RemoteProbe> list(Actor actor) {
        actor.requireAdministrator();
        return all().stream().filter(probe -> !probe.revoked()).toList();
    }

    public RemoteProbe get(Actor actor, String idOrName) {
        return list(actor).stream()
                .filter(probe ->
                        probe.id().equals(idOrName) || probe.location().name().equals(idOrName))
                .findAny()
                .orElseThrow(() -> new NotFound("probe"));
    }

    public void revoke(Actor actor, String idOrName) {
        RemoteProbe probe = get(actor, idOrName);
        database.update(handle -> {
            handle.execute("UPDATE probes SET token_digest = NULL WHERE id = ?", probe.id());
            audit.recordForInstance(
                    handle, actor, "probe.deleted", probe.location().name(), "");
        });
    }

    public List<RemoteProbe> all() {
        return database.read(Probes::all);
    }

    /** Every location that there has been, by serial. */
    public static Map<Integer, String> names(Handle handle) {
        return Stream.concat(Stream.of(Location.LOCAL), all(handle).stream().map(RemoteProbe::location))
                .collect(Collectors.toMap(Location::serial, Location::name));
    }

    public Optional<RemoteProbe> byToken(String token) {
        return database.read(
                handle -> handle.select("SELECT * FROM probes WHERE token_digest = ?", Randoms.digest(token))
                        .map((row, context) -> read(row))
                        .findOne());
    }

    /** Records a call from the probe, but writes only every few seconds unless something has changed. */
    public void seen(RemoteProbe probe, RemoteProbe.Condition condition, List<String> kinds, InetAddress address) {
        Instant now = time.now();
        boolean moved = !address.equals(probe.address());
        Duration sinceSeen = Duration.between(requireNonNullElse(probe.seenAt(), Instant.EPOCH), now);
        if (moved
                || !kinds.equals(probe.location().kinds())
                || condition != probe.condition()
                || sinceSeen.abs().compareTo(SEEN_EVERY) >= 0) {
            database.writeAside(handle -> handle.execute(
                    "UPDATE probes SET seen_at = ?, condition = ?, kinds = ?, address = ?"
                            + (moved ? ", rdns = NULL" : "") + " WHERE id = ?",
                    now,
                    Text.code(condition),
                    String.join(" ", kinds),
                    InetAddresses.toAddrString(address),
                    probe.id()));
        }
    }

    /** Records that the probe was announced as down or back. Returns false if another server has done so already. */
    public static boolean markAnnounced(Handle handle, RemoteProbe probe, boolean down) {
        String update = "UPDATE probes SET announced_down = ? WHERE id = ? AND announced_down <> ?";
        return handle.execute(update, down, probe.id(), down) > 0;
    }

    public void recordReverseDns(RemoteProbe probe, String verdict, Phrase why) {
        database.update(handle -> handle.execute(
                "UPDATE probes SET rdns = ?, rdns_explanation = ?, rdns_checked_at = ? WHERE id = ?",
                verdict,
                Columns.text(why),
                time.now(),
                probe.id()));
    }

    private static List<RemoteProbe> all(Handle handle) {
        return handle.select("SELECT * FROM probes ORDER BY serial")
                .map((row, context) -> read(row))
                .list();
    }

    /** A damaged grant grants nothing. The probe's next call renews its condition and its address. */
    private static RemoteProbe read(ResultSet row) throws SQLException {
        String verdict = row.getString("rdns");
        return new RemoteProbe(
                row.getString("id"),
                new Location(
                        row.getInt("serial"),
                        row.getString("name"),
                        Columns.orElse(() -> AddressRange.split(row.getString("networks")), List::of),
                        row.getString("lan"),
                        Splitter.on(' ').omitEmptyStrings().splitToList(row.getString("kinds"))),
                row.getString("token_digest") == null,
                Columns.instantOrNull(row, "seen_at"),
                Columns.orElse(
                        () -> Columns.code(row, "condition", RemoteProbe.Condition.class),
                        () -> RemoteProbe.Condition.WORKING),
                row.getBoolean("announced_down"),
                Columns.orNull(() -> Columns.addressOrNull(row, "address")),
                verdict == null
                        ? null
                        : new RemoteProbe.ReverseDns(
                                verdict,
                                Columns.phrase(row, "rdns_explanation"),
                                Columns.instant(row, "rdns_checked_at")));
    }
}

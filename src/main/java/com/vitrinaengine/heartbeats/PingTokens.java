package com.vitrinaengine.heartbeats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Audit;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.monitors.Monitor;
import com.vitrinaengine.monitors.PingUrls;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Dialect;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Randoms;
import com.vitrinaengine.store.Rows;
import com.vitrinaengine.store.Vault;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;

/** The tokens in ping URLs. A token is created when it is first needed, and is a UUID because Healthchecks' clients require that. */
public record PingTokens(Database database, Vault vault, String origin, Audit audit) implements PingUrls {
    /** The heartbeat that a token belongs to. */
    record Owner(long monitor, boolean postOnly) {}

    @Override
    public Map<Long, PingUrl> of(List<Monitor> monitors) {
        List<Long> serials = monitors.stream()
                .filter(monitor -> monitor.spec().kind().hasPingUrl())
                .map(Monitor::serial)
                .toList();
        Map<Long, PingUrl> known = serials.isEmpty() ? Map.of() : database.read(handle -> read(handle, serials));
        return known.size() == serials.size()
                ? known
                : database.write(handle -> {
                    createMissing(handle, Sets.difference(Set.copyOf(serials), known.keySet()));
                    return read(handle, serials);
                });
    }

    /** The old token stops working at once. The input may give a {@code token}, such as one that a job's script has already. */
    void replace(Actor actor, Monitor monitor, Node input) {
        if (!monitor.spec().kind().hasPingUrl()) {
            throw new InvalidInput("Only a heartbeat has a ping URL.");
        }
        String token = new Fields(input, "The request", List.of("token"))
                .optional("token", PingUrls::parseToken)
                .orElseGet(PingTokens::randomToken);
        database.update(handle -> {
            if (!setToken(handle, monitor.id(), token)) {
                throw new InvalidInput("token", "Another heartbeat has this token, perhaps a deleted one.");
            }
            audit.record(
                    handle, actor, "monitor.ping_url_replaced", monitor.spec().name(), "");
        });
    }

    @Override
    public Map<String, String> tokens(Handle handle, long workspace) {
        return ImmutableMap.copyOf(handle.select(
                        "SELECT m.id, h.sealed_token FROM heartbeats h JOIN monitors m ON m.serial = h.monitor WHERE m.life || '' = 'active' AND m.workspace = ?",
                        workspace)
                .map((row, context) -> Map.entry(row.getString("id"), token(row).orElse("")))
                .filter(it -> !it.getValue().isEmpty())
                .list());
    }

    @Override
    public Map<String, Long> holders(Handle handle, Map<String, String> tokens) {
        String select = "SELECT token_digest, monitor FROM heartbeats WHERE token_digest "
                + Dialect.of(handle).inTexts();
        return lookUp(tokens, digests -> handle.select(select, digests));
    }

    @Override
    public Map<String, Long> formerHolders(Handle handle, long workspace, Map<String, String> tokens) {
        String select = """
                SELECT f.token_digest, MIN(f.monitor) AS monitor FROM former_tokens f
                  JOIN heartbeats h ON h.monitor = f.monitor AND h.token_digest <> f.token_digest JOIN monitors m ON m.serial = f.monitor
                WHERE m.life || '' = 'active' AND m.workspace = ? AND f.token_digest || '' %s GROUP BY f.token_digest""".formatted(Dialect.of(handle).inTexts());
        return lookUp(tokens, digests -> handle.select(select, workspace, digests));
    }

    @Override
    public void remember(Handle handle, String monitorId, String token) {
        handle.execute(
                "INSERT INTO former_tokens (monitor, token_digest, workspace) SELECT serial, ?, workspace FROM monitors WHERE id = ? ON CONFLICT DO NOTHING",
                digest(token),
                monitorId);
    }

    @Override
    public boolean setToken(Handle handle, String monitorId, String token) {
        long monitor = handle.select("SELECT serial FROM monitors WHERE id = ?", monitorId)
                .mapTo(long.class)
                .one();
        handle.execute(
                "INSERT INTO former_tokens (monitor, token_digest, workspace) SELECT h.monitor, h.token_digest, m.workspace FROM heartbeats h JOIN monitors m ON m.serial = h.monitor WHERE h.monitor = ? AND h.token_digest <> ? ON CONFLICT DO NOTHING",
                monitor,
                digest(token));
        createMissing(handle, List.of(monitor));
        return handle.execute(
                        "UPDATE heartbeats SET token_digest = ?, sealed_token = ? WHERE monitor = ? AND NOT EXISTS (SELECT 1 FROM heartbeats WHERE token_digest = ? AND monitor <> ?)",
                        digest(token),
                        vault.seal(token.getBytes(UTF_8)),
                        monitor,
                        digest(token),
                        monitor)
                > 0;
    }

    /** Creates a token for each of these monitors that has none and is still a heartbeat. */
    void createMissing(Handle handle, Collection<Long> serials) {
        Rows.write(
                handle,
                "INSERT INTO heartbeats (monitor, token_digest, sealed_token) SELECT monitor, ?, ? FROM passive_monitors WHERE monitor = ? AND kind = ? ON CONFLICT DO NOTHING",
                serials,
                serial -> {
                    String token = randomToken();
                    return Rows.of(digest(token), vault.seal(token.getBytes(UTF_8)), serial, HeartbeatCheck.ID);
                });
    }

    /** The heartbeats that these lower-case tokens belong to, by token. Removed monitors are left out. */
    Map<String, Owner> ownersOf(Set<String> tokens) {
        return database.read(handle -> ownersOf(handle, tokens));
    }

    /** The serials of the monitors that these lower-case tokens belong to, by token. */
    static Map<String, Long> monitorsOf(Handle handle, Set<String> tokens) {
        return Maps.transformValues(ownersOf(handle, tokens), Owner::monitor);
    }

    private static Map<String, Owner> ownersOf(Handle handle, Set<String> tokens) {
        Map<String, String> byDigest = Maps.uniqueIndex(tokens, PingTokens::digest);
        return ImmutableMap.copyOf(handle.select(
                        "SELECT h.token_digest, h.monitor, m.check_settings FROM heartbeats h JOIN monitors m ON m.serial = h.monitor WHERE m.life || '' = 'active' AND h.token_digest "
                                + Dialect.of(handle).inTexts(),
                        Json.write(byDigest.keySet()))
                .map((row, context) -> Map.entry(
                        requireNonNull(byDigest.get(row.getString("token_digest"))),
                        new Owner(row.getLong("monitor"), isPostOnly(row))))
                .list());
    }

    /** @param query is given the tokens' digests as JSON, and selects one monitor for each digest that it knows */
    private static Map<String, Long> lookUp(Map<String, String> tokens, Function<String, Query> query) {
        Map<String, String> digests = ImmutableMap.copyOf(Maps.transformValues(tokens, PingTokens::digest));
        Map<String, Long> byDigest = ImmutableMap.copyOf(query.apply(Json.write(Set.copyOf(digests.values())))
                .map((row, context) -> Map.entry(row.getString("token_digest"), row.getLong("monitor")))
                .list());
        return Maps.transformValues(
                Maps.filterValues(digests, byDigest::containsKey), it -> requireNonNull(byDigest.get(it)));
    }

    /** Damaged settings refuse nothing here. They set the monitor aside when its signal is applied. */
    private static boolean isPostOnly(ResultSet row) throws SQLException {
        return Columns.orElse(
                () -> Json.MAPPER
                        .readTree(row.getString("check_settings"))
                        .path(HeartbeatCheck.POST_ONLY.key())
                        .asBoolean(false),
                () -> false);
    }

    private Map<Long, PingUrl> read(Handle handle, List<Long> serials) {
        return ImmutableMap.copyOf(handle.select(
                        "SELECT * FROM heartbeats WHERE monitor "
                                + Dialect.of(handle).inNumbers(),
                        serials.toString())
                .map((row, context) -> Map.entry(row.getLong("monitor"), pingUrl(row)))
                .list());
    }

    private PingUrl pingUrl(ResultSet row) throws SQLException {
        String url = origin + "/ping/" + token(row).orElse("unreadable");
        String stored = row.getString("state");
        HeartbeatState state =
                stored == null ? null : Columns.orNull(() -> Json.STORED.readValue(stored, HeartbeatState.class));
        return state == null
                ? new PingUrl(url, null, null)
                : new PingUrl(
                        url,
                        state.lastEnd() == null ? null : state.lastEnd().at(),
                        state.runningSince().orElse(null));
    }

    /** Empty if the sealed token is damaged. The job's URL then still works, by its digest, and can be replaced. */
    private Optional<String> token(ResultSet row) throws SQLException {
        return Columns.orElse(
                () -> Optional.of(new String(vault.unseal(row.getBytes("sealed_token")), UTF_8)), Optional::empty);
    }

    private static String randomToken() {
        return UUID.randomUUID().toString();
    }

    /** Some clients write a UUID in capitals. */
    private static String digest(String token) {
        return Randoms.digest(Ascii.toLowerCase(token));
    }
}

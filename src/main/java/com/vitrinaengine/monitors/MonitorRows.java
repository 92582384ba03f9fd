package com.vitrinaengine.monitors;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import com.google.common.collect.ObjectArrays;
import com.vitrinaengine.core.NotFound;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.monitors.spec.MonitorSpec;
import com.vitrinaengine.monitors.status.StatusRows;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Dialect;
import com.vitrinaengine.store.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Reads and encodes rows of the monitors table, which queries here call {@code m}. */
public final class MonitorRows {
    private MonitorRows() {}

    public static String select(Handle handle) {
        return "SELECT " + columns(handle) + " FROM monitors m ";
    }

    public static String select(Handle handle, String further) {
        return "SELECT " + columns(handle) + ", " + further + " FROM monitors m ";
    }

    public static String selectWithStatus(Handle handle) {
        return "SELECT " + columns(handle) + ", " + StatusRows.COLUMNS + " FROM monitors m" + StatusRows.JOIN;
    }

    /** The concatenation keeps SQLite from finding parents through the index of all active monitors. */
    private static String columns(Handle handle) {
        return "m.*, CASE WHEN NOT m.all_channels THEN (SELECT "
                + Dialect.of(handle).jsonArray("c.name")
                + " FROM channel_routes r JOIN channels c ON c.serial = r.channel WHERE r.monitor = m.serial AND NOT c.deleted) END AS channel_names,"
                + " CASE WHEN m.parents <> '[]' THEN (SELECT "
                + Dialect.of(handle).jsonArray("o.name") + " FROM monitors o WHERE o.serial "
                + Dialect.of(handle).inNumbers(Dialect.of(handle).listIn("m.parents"))
                + " AND o.life || '' = 'active') ELSE '[]' END AS parent_names";
    }

    static MonitorWithStatus get(Handle handle, long workspace, String id) {
        return handle.select(
                        selectWithStatus(handle)
                                + "WHERE m.id = ? AND m.workspace = ? AND m.life NOT IN ('deleted', 'erased')",
                        id,
                        workspace)
                .map((row, context) -> withStatus(row))
                .findOne()
                .orElseThrow(() -> new NotFound("monitor"));
    }

    /** Oldest first. */
    static List<Monitor> inLife(Handle handle, long workspace, Monitor.Life life) {
        return handle.select(
                        select(handle) + "WHERE m.life = ? AND m.workspace = ? ORDER BY m.serial",
                        Text.code(life),
                        workspace)
                .map((row, context) -> monitor(row))
                .list();
    }

    public static MonitorWithStatus bySerial(Handle handle, long serial) {
        return handle.select(selectWithStatus(handle) + "WHERE m.serial = ?", serial)
                .map((row, context) -> withStatus(row))
                .one();
    }

    public static Map<Long, Monitor> bySerials(Handle handle, List<Long> serials) {
        return Maps.uniqueIndex(
                handle.select(
                                select(handle) + "WHERE m.serial "
                                        + Dialect.of(handle).inNumbers(),
                                serials.toString())
                        .map((row, context) -> monitor(row))
                        .list(),
                Monitor::serial);
    }

    public static MonitorWithStatus withStatus(ResultSet row) throws SQLException {
        return new MonitorWithStatus(monitor(row), StatusRows.read(row));
    }

    public static Monitor monitor(ResultSet row) throws SQLException {
        return MonitorDecoder.decode(row);
    }

    /** The default is stored as 0. */
    public static @Nullable Integer chosenConfirmAfter(ResultSet row) throws SQLException {
        int stored = row.getInt("confirm_after");
        return stored == 0 ? null : stored;
    }

    public static @Nullable Duration slowAfter(ResultSet row) throws SQLException {
        Integer millis = Columns.intOrNull(row, "slow_after_millis");
        return millis == null ? null : Duration.ofMillis(millis);
    }

    /** Empty if the row's list is damaged. */
    static List<String> tags(ResultSet row) throws SQLException {
        return Columns.orElse(() -> MonitorDecoder.strings(row.getString("tags")), List::of);
    }

    /** The values of the columns that hold a monitor's spec and life, in the order of {@link MonitorWriter}'s statements, and then the further ones. */
    static @Nullable Object[] values(Monitor monitor, Object... further) {
        MonitorSpec spec = monitor.spec();
        @Nullable
        Object[] own = {
            spec.name(),
            spec.name().toLowerCase(Locale.ROOT),
            spec.url().toString(),
            spec.intervalMinutes(),
            requireNonNullElse(spec.schedule().chosenConfirmAfter(), 0),
            MonitorDecoder.encode(spec.check()),
            json(spec.tags()),
            json(spec.locations()),
            spec.channels() == null,
            spec.paused(),
            Text.code(monitor.life()),
            spec.slowAfter() == null ? null : spec.slowAfter().toMillis(),
            spec.note(),
            spec.publicName()
        };
        return ObjectArrays.concat(own, further, Object.class);
    }

    private static String json(List<String> words) {
        return words.isEmpty() ? "[]" : Json.write(words);
    }
}

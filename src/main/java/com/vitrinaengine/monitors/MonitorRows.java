package com.vitrinaengine.monitors;

import com.vitrinaengine.core.NotFound;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** Reads the monitors table, which queries here call {@code m}. */
final class MonitorRows {
    private static final String COLUMNS = """
            m.*, CASE WHEN NOT m.all_channels THEN (SELECT json_group_array(c.name) FROM channel_routes r
              JOIN channels c ON c.serial = r.channel WHERE r.monitor = m.serial) END AS channel_names""";

    static final String SELECT = "SELECT " + COLUMNS + " FROM monitors m ";
    static final String SELECT_WATCHED =
            "SELECT " + COLUMNS + ", " + StatusRows.COLUMNS + " FROM monitors m" + StatusRows.JOIN;

    private MonitorRows() {}

    static Watched get(Handle handle, long workspace, String id) {
        return handle.select(
                        SELECT_WATCHED + "WHERE m.id = ? AND m.workspace = ? AND m.life <> 'deleted'", id, workspace)
                .map((row, context) -> watched(row))
                .findOne()
                .orElseThrow(() -> new NotFound("monitor"));
    }

    static Watched watched(ResultSet row) throws SQLException {
        return new Watched(monitor(row), StatusRows.read(row));
    }

    static Monitor monitor(ResultSet row) throws SQLException {
        String channels = row.getString("channel_names");
        MonitorSpec spec = new MonitorSpec(
                row.getString("name"),
                WebUrl.ofNormal(row.getString("url")),
                row.getInt("interval_minutes"),
                row.getInt("confirm_after"),
                HttpSettings.decode(row.getString("http")),
                strings(row.getString("tags")),
                channels == null ? null : strings(channels).stream().sorted().toList(),
                row.getBoolean("paused"));
        return new Monitor(
                row.getLong("serial"),
                row.getString("id"),
                row.getLong("workspace"),
                Columns.code(row, "life", Monitor.Life.class),
                row.getBoolean("from_config"),
                row.getLong("revision"),
                spec);
    }

    private static List<String> strings(String json) {
        return json.equals("[]") ? List.of() : List.of(Json.MAPPER.readValue(json, String[].class));
    }
}

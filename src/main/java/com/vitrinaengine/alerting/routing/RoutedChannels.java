package com.vitrinaengine.alerting.routing;

import com.vitrinaengine.alerting.catalog.Routing;
import com.vitrinaengine.alerting.channels.types.ChannelTypes;
import com.vitrinaengine.store.Columns;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** Reads channels for routing, which needs none of their secrets. */
public final class RoutedChannels {
    static final String COLUMNS = "c.serial, c.id, c.name, c.type, c.routing, c.deleted";

    private RoutedChannels() {}

    /** Includes the channels that have left the config file, which take nothing new. */
    public static List<RoutedChannel> of(Handle handle, long workspace) {
        return handle.select(
                        "SELECT " + COLUMNS
                                + " FROM channels c WHERE workspace = ? AND (from_config OR NOT deleted) ORDER BY serial",
                        workspace)
                .map((row, context) -> read(row))
                .list();
    }

    static RoutedChannel read(ResultSet row) throws SQLException {
        return new RoutedChannel(
                row.getLong("serial"),
                row.getString("id"),
                row.getString("name"),
                ChannelTypes.stored(row.getString("type")).deliveryMode(),
                Columns.orElse(() -> Routing.decode(row.getString("routing")), () -> Routing.UNREADABLE),
                row.getBoolean("deleted"));
    }
}

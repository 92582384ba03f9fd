package com.vitrinaengine.alerting.routing;

import com.vitrinaengine.alerting.catalog.Routing;
import com.vitrinaengine.alerting.channels.ChannelType;
import com.vitrinaengine.alerting.channels.types.ChannelTypes;
import com.vitrinaengine.alerting.event.Event;
import com.vitrinaengine.core.state.Announcement;
import com.vitrinaengine.core.state.EventType;
import com.vitrinaengine.store.Columns;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * A channel as routing sees it: which events and monitors it takes.
 *
 * @param archived whether it has left the config file. It then takes only the ends of its open alerts.
 */
public record RoutedChannel(
        long serial, String id, String name, ChannelType.DeliveryMode deliveryMode, Routing routing, boolean archived) {
    static final String COLUMNS = "c.serial, c.id, c.name, c.type, c.routing, c.deleted";

    /** Includes the archived channels. It reads none of their secrets. */
    public static List<RoutedChannel> all(Handle handle, long workspace) {
        String chosen = " FROM channels c WHERE workspace = ? AND (from_config OR NOT deleted) ORDER BY serial";
        return handle.select("SELECT " + COLUMNS + chosen, workspace)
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

    public boolean takesOutageOf(Event.Audience route) {
        return !archived && routing.takes(EventType.MONITOR_DOWN) && serves(route);
    }

    boolean takesWarningOf(Event.Audience route) {
        return !archived && !escalates() && routing.takes(EventType.MONITOR_WARNING) && serves(route);
    }

    boolean escalates() {
        return routing.escalateAfter() != null;
    }

    /** A channel that escalates follows every change, so that no long outage hides behind "unstable". */
    boolean isAmong(Announcement.Audience audience) {
        return audience == Announcement.Audience.EVERYONE
                || (audience == Announcement.Audience.PEOPLE)
                        == (deliveryMode == ChannelType.DeliveryMode.DIGEST && !escalates());
    }

    /** A redirect is a question for office hours. It pages nobody, but it does end the outage that someone was paged for. */
    boolean takesAsEnd(EventType type) {
        return deliveryMode == ChannelType.DeliveryMode.PAGER ? type.resolvesPage() : type.isRecovery();
    }

    /** Whether it takes an event that does not end a trouble. */
    boolean wants(Event event) {
        EventType type = event.type();
        if (archived || !routing.takes(type) || !isAmong(event.announcement().audience())) {
            return false;
        }
        if (escalates() && type != EventType.MONITOR_DOWN) {
            return false;
        }
        return type == EventType.CHANNEL_FAILING ? !id.equals(event.subject()) : serves(event.route());
    }

    /**
     * Naming channels on a monitor chooses who is told first, and leaves escalation as it is; an empty list silences the
     * monitor.
     *
     * @param route null for an event about no monitor, which goes only to untagged channels: a tagged one is often a client's
     */
    boolean serves(Event.@Nullable Audience route) {
        if (route == null) {
            return routing.tags().isEmpty();
        }
        List<String> named = route.channels();
        return named == null
                ? routing.covers(route.tags())
                : named.contains(name) || (escalates() && !named.isEmpty() && routing.covers(route.tags()));
    }

    /**
     * A pager's alert must be resolved, whatever else it takes. A webhook gets only the types that it lists, and people
     * hear of any end if they take the recovery. An end waits for a channel whose routing is damaged.
     */
    public boolean wantsEnd(EventType type, EventType.Topic topic) {
        return deliveryMode == ChannelType.DeliveryMode.PAGER
                || routing.equals(Routing.UNREADABLE)
                || routing.takes(type)
                || (deliveryMode == ChannelType.DeliveryMode.DIGEST
                        && topic.recovery().map(routing::takes).orElse(true));
    }
}

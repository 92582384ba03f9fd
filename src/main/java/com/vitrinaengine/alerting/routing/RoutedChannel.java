package com.vitrinaengine.alerting.routing;

import com.vitrinaengine.alerting.catalog.ChannelTypes;
import com.vitrinaengine.alerting.catalog.Routing;
import com.vitrinaengine.alerting.channels.ChannelType;
import com.vitrinaengine.alerting.event.Event;
import com.vitrinaengine.core.state.Announcement;
import com.vitrinaengine.core.state.EventType;
import com.vitrinaengine.store.Columns;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** A channel as routing sees it, which needs none of its secrets. */
public record RoutedChannel(
        long serial, String id, String name, ChannelType.DeliveryMode deliveryMode, Routing routing, boolean archived) {
    static final String COLUMNS = "c.serial, c.id, c.name, c.type, c.routing, c.deleted";

    /** With those that have left the config file, which take nothing new. */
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

    public boolean takesOutageOf(Event.Route route) {
        return !archived && routing.takes(EventType.MONITOR_DOWN) && serves(route);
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

    /** For an event that is not a recovery. */
    boolean wants(Event event) {
        EventType type = event.type();
        if (archived || !routing.takes(type) || !isAmong(event.announcement().audience())) {
            return false;
        }
        if (type == EventType.CHANNEL_FAILING) {
            return !id.equals(event.subject());
        }
        return (!escalates() || type == EventType.MONITOR_DOWN) && serves(event.route());
    }

    /**
     * A channel with tags is often a client's, and hears nothing of the instance. Naming channels on a monitor chooses who
     * is told first, and leaves escalation as it is; naming none at all silences it.
     */
    boolean serves(Event.@Nullable Route route) {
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

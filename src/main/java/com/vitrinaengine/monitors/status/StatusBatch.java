package com.vitrinaengine.monitors.status;

import com.vitrinaengine.alerting.event.Event;
import com.vitrinaengine.alerting.routing.AlertRouter;
import com.vitrinaengine.core.state.Span;
import com.vitrinaengine.history.Spans;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Collects new statuses with the spans that they close and the events that they cause, and writes them together. */
public final class StatusBatch {
    private final Map<Long, StatusRows.StatusChange> changes = new TreeMap<>();
    private final List<Spans.MonitorSpan> spans = new ArrayList<>();
    private final List<Event> events = new ArrayList<>();

    /**
     * Replaces any earlier status of the same monitor in this batch.
     *
     * @param stored the status in the database; null to write the whole status, as for a new monitor
     */
    public void put(long monitor, long workspace, @Nullable Status stored, Status next, List<Span> closedSpans) {
        changes.put(monitor, new StatusRows.StatusChange(monitor, workspace, stored, next));
        closedSpans.forEach(span -> spans.add(new Spans.MonitorSpan(monitor, workspace, span)));
    }

    public void announce(List<Event> more) {
        events.addAll(more);
    }

    public boolean hasEvents() {
        return !events.isEmpty();
    }

    public void write(Handle handle, Instant now) {
        Spans.append(handle, spans);
        StatusRows.write(handle, changes.values());
        AlertRouter.route(handle, events, now);
    }
}

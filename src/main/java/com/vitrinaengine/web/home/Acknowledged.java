package com.vitrinaengine.web.home;

import com.vitrinaengine.history.Incidents;
import com.vitrinaengine.monitors.MonitorWithStatus;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Which of the outages on the home page someone has acknowledged.
 *
 * @param openIncidents by the monitor's serial
 */
public record Acknowledged(Map<Long, Incidents.Incident> openIncidents) {
    public Incidents.@Nullable Incident incident(MonitorWithStatus monitor) {
        return openIncidents.get(monitor.monitor().serial());
    }

    /** A name for each of these monitors whose outage is acknowledged. */
    public List<String> by(List<MonitorWithStatus> monitors) {
        return monitors.stream()
                .map(this::incident)
                .filter(Objects::nonNull)
                .map(Incidents.Incident::acknowledgedBy)
                .filter(Objects::nonNull)
                .toList();
    }

    /** Moves the items whose outages are all acknowledged to the end. */
    <T> List<T> last(List<T> items, Function<T, List<MonitorWithStatus>> monitors) {
        return items.stream()
                .sorted(Comparator.comparing(monitors.andThen(all -> by(all).size() == all.size())))
                .toList();
    }
}

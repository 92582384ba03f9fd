package com.vitrinaengine.web.incidents;

import static java.util.Objects.requireNonNull;

import com.vitrinaengine.history.Incidents;
import com.vitrinaengine.monitors.MonitorQueries;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Incidents for a list, each with the time in it during which its monitor was not observed. */
public record IncidentList(List<Incidents.Incident> incidents, Map<String, Duration> notObservedById) {
    public static IncidentList of(MonitorQueries queries, List<Incidents.Incident> incidents) {
        return new IncidentList(incidents, queries.history().notObserved(incidents));
    }

    public Duration notObserved(Incidents.Incident incident) {
        return requireNonNull(notObservedById.get(incident.id()));
    }
}

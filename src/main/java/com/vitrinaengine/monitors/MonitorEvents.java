package com.vitrinaengine.monitors;

import com.google.common.collect.Lists;
import com.vitrinaengine.alerting.event.Event;
import com.vitrinaengine.alerting.event.EventDetails;
import com.vitrinaengine.alerting.event.EventDetails.MonitorChange;
import com.vitrinaengine.check.ActiveKind;
import com.vitrinaengine.core.Durations;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.check.Outcome;
import com.vitrinaengine.core.check.Result;
import com.vitrinaengine.core.check.ResultDocument;
import com.vitrinaengine.core.state.Announcement;
import com.vitrinaengine.core.state.EventType;
import com.vitrinaengine.core.state.FailurePattern;
import com.vitrinaengine.core.state.FailureStreaks;
import com.vitrinaengine.core.state.MonitorState;
import com.vitrinaengine.core.state.State;
import com.vitrinaengine.history.Incidents;
import com.vitrinaengine.store.Randoms;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is to be announced of a monitor, as events with all that a message needs. */
record MonitorEvents(Monitor monitor) {
    /** @param latest the monitor's latest incident, once the decision has opened or closed it */
    List<Event> of(
            Incidents.@Nullable Incident latest,
            MonitorState.Decision decision,
            Result result,
            List<String> parentsDown) {
        return decision.announcements().stream()
                .map(it -> event(it, result.at(), details(latest, it.type(), decision, result))
                        .heldFor(parentsDown))
                .toList();
    }

    /** For a monitor that has been paused, removed or moved. */
    List<Event> closings(MonitorState.Decision decision, Instant now) {
        String reason = monitor.isChecked()
                ? "moved"
                : monitor.life() == Monitor.Life.ACTIVE ? "paused" : Text.code(monitor.life());
        return decision.announcements().stream()
                .map(it -> event(it, now, new EventDetails.MonitorClosed(ref(), it.topic(), reason)))
                .toList();
    }

    Event unchecked(Status status, Announcement announcement, Instant now) {
        Instant since = status.monitorState().timeline().lastCheck();
        return event(
                announcement,
                now,
                new MonitorChange(ref(), null, since, null, null, null, null, null, status.message(now)));
    }

    /** A reminder, an escalation, or the first alert about an outage to a channel that has yet to hear of it. */
    Event followUp(Status status, EventType type, Incidents.Incident incident, Instant now) {
        Phrase message =
                status.latest().outcome() == Outcome.DOWN ? status.latest().message() : incident.message();
        return event(
                new Announcement(type, Announcement.Audience.EVERYONE),
                now,
                outage(incident, null, failingFrom(status.monitorState()), message));
    }

    private EventDetails details(
            Incidents.@Nullable Incident latest, EventType type, MonitorState.Decision decision, Result result) {
        MonitorState before = decision.before();
        MonitorState after = decision.after();
        FailurePattern failures = after.observed().failures();
        ResultDocument seen = ResultDocument.of(result);
        List<String> locations = Stream.concat(
                        failingFrom(after).stream(),
                        Stream.of(seen.probe()).filter(probe -> monitor.spec().kind() instanceof ActiveKind))
                .distinct()
                .toList();
        // Retention may have removed the incident while maintenance held its announcement back.
        return switch (type) {
            case MONITOR_DOWN, MONITOR_UNSTABLE ->
                latest == null
                        ? began(seen, after.health().since(), locations, null, null)
                        : outage(latest, seen, locations, null);
            case MONITOR_BLOCKED, MONITOR_REDIRECTED ->
                began(seen, after.health().since(), locations, null, null);
            case MONITOR_PARTIAL ->
                began(
                        seen,
                        failures.partialSince(),
                        failures.locations().confirmed(),
                        failures.addresses().confirmed(),
                        null);
            case MONITOR_SLOW ->
                began(
                        seen,
                        after.observed().speed().since(),
                        locations,
                        null,
                        monitor.spec().slowAfter());
            case MONITOR_UP ->
                before.notified().state() == State.DOWN && latest != null
                        ? recovered(seen, latest)
                        : ended(
                                seen,
                                before.health().state() == State.BLOCKED
                                        ? before.health().since()
                                        : null,
                                result.at());
            case MONITOR_RESTORED -> ended(seen, before.observed().failures().partialSince(), result.at());
            case MONITOR_CHECKED -> ended(seen, before.timeline().lastCheck(), result.at());
            case MONITOR_FAST -> ended(seen, before.observed().speed().since(), result.at());
            default -> new EventDetails.MonitorResult(ref(), seen);
        };
    }

    private MonitorChange outage(
            Incidents.Incident incident,
            @Nullable ResultDocument seen,
            List<String> locations,
            @Nullable Phrase message) {
        EventDetails.IncidentRef id = new EventDetails.IncidentRef(incident.id());
        return new MonitorChange(ref(), seen, incident.startedAt(), null, locations, null, id, null, message);
    }

    private MonitorChange recovered(ResultDocument seen, Incidents.Incident incident) {
        EventDetails.IncidentRef id = new EventDetails.IncidentRef(incident.id());
        return new MonitorChange(ref(), seen, incident.startedAt(), incident.endedAt(), null, null, id, null, null);
    }

    private MonitorChange began(
            ResultDocument seen,
            @Nullable Instant since,
            List<String> locations,
            @Nullable List<String> addresses,
            @Nullable Duration slowAfter) {
        return new MonitorChange(
                ref(), seen, since, null, locations, addresses, null, Durations.formatOrNull(slowAfter), null);
    }

    private MonitorChange ended(ResultDocument seen, @Nullable Instant since, Instant until) {
        return new MonitorChange(ref(), seen, since, until, null, null, null, null, null);
    }

    private static List<String> failingFrom(MonitorState state) {
        return Lists.transform(state.observed().failures().locations().failing(), FailureStreaks.Streak::place);
    }

    private EventDetails.MonitorRef ref() {
        return new EventDetails.MonitorRef(
                monitor.id(),
                monitor.spec().name(),
                monitor.spec().url().url(),
                monitor.spec().note());
    }

    private Event event(Announcement announcement, Instant at, EventDetails details) {
        return new Event(
                Randoms.id("evt"),
                monitor.workspace(),
                announcement,
                at,
                monitor.id(),
                monitor.spec().route(),
                details);
    }
}

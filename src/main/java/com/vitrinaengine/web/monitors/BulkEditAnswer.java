package com.vitrinaengine.web.monitors;

import static com.vitrinaengine.text.Words.n;
import static com.vitrinaengine.text.Words.t;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Multimaps;
import com.vitrinaengine.monitors.BulkOutcome;
import com.vitrinaengine.monitors.MonitorRef;
import com.vitrinaengine.monitors.Selections;
import com.vitrinaengine.web.Flash;
import com.vitrinaengine.web.PageRequest;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Says which settings many monitors were given. A monitor takes only the settings that its kind has.
 *
 * @param labels of the fields that were filled in, by key
 */
record BulkEditAnswer(PageRequest request, Map<String, String> labels) {
    void tell(Selections.Selected selected, BulkOutcome outcome) {
        ListMultimap<List<String>, MonitorRef> byKeysTaken =
                MultimapBuilder.linkedHashKeys().arrayListValues().build();
        for (MonitorRef monitor : outcome.byEffect().get(BulkOutcome.Effect.CHANGED)) {
            List<String> taken = labels.keySet().stream()
                    .filter(key -> !outcome.lacking().containsEntry(key, monitor))
                    .toList();
            byKeysTaken.put(taken, monitor);
        }
        Multimaps.asMap(byKeysTaken).forEach(this::tellOfChanged);
        labels.forEach((key, label) ->
                tellOfLacking(label, List.copyOf(outcome.lacking().get(key))));
        BulkAnswer.tellOfUnchanged(request, selected, outcome, BulkAnswer::neededNoChange);
    }

    private void tellOfChanged(List<String> keys, List<MonitorRef> monitors) {
        String values = keys.stream()
                .map(key -> t(
                        "{0}: {1}",
                        labels.getOrDefault(key, key),
                        String.join(", ", request.form().lines(key))))
                .collect(Collectors.joining("; "));
        String changed = n(monitors.size(), "{0} monitor was changed", "{0} monitors were changed");
        request.flash(Flash.done(t("{0} ({1}):", changed, values)).withMonitors(monitors));
    }

    private void tellOfLacking(String label, List<MonitorRef> monitors) {
        if (!monitors.isEmpty()) {
            String lacking = n(
                    monitors.size(),
                    "{0} monitor was not given a setting that its kind does not have",
                    "{0} monitors were not given a setting that their kinds do not have");
            request.flash(Flash.warning(t("{0} ({1}):", lacking, label)).withMonitors(monitors));
        }
    }
}

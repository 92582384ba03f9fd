package com.vitrinaengine.web.monitors;

import static com.vitrinaengine.text.Words.n;
import static com.vitrinaengine.text.Words.t;

import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.monitors.BulkChanges;
import com.vitrinaengine.monitors.BulkOutcome;
import com.vitrinaengine.monitors.Monitors;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * A button that acts on the ticked monitors at once. {@link BulkPages} shows each of {@link #all} under the list and on the
 * page that changes a selection, and finds the monitors for it.
 *
 * @param name the button's name, which with its value tells the actions apart
 * @param run takes the monitors' ids
 */
public record BulkAction(
        String name, String value, String label, BiFunction<Actor, List<String>, BulkOutcome> run, BulkAnswer answer) {

    /** In the order of their buttons, and in the request's language. */
    public static List<BulkAction> all(Monitors monitors) {
        BulkChanges changes = monitors.bulkChanges();
        return List.of(
                new BulkAction(
                        "paused",
                        "true",
                        t("Pause"),
                        (actor, ids) -> changes.change(actor, ids, Node.of(Map.of("paused", true))),
                        new BulkAnswer(
                                count -> n(count, "{0} monitor was paused:", "{0} monitors were paused:"),
                                count -> n(
                                        count,
                                        "{0} monitor was paused already:",
                                        "{0} monitors were paused already:"))),
                new BulkAction(
                        "paused",
                        "false",
                        t("Resume"),
                        (actor, ids) -> changes.change(actor, ids, Node.of(Map.of("paused", false))),
                        new BulkAnswer(
                                count -> n(count, "{0} monitor was resumed:", "{0} monitors were resumed:"),
                                count -> n(count, "{0} monitor was not paused:", "{0} monitors were not paused:"))));
    }
}

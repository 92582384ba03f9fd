package com.vitrinaengine.monitors;

import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.SetMultimap;
import java.util.List;
import java.util.function.Function;

/**
 * What an action on many monitors did with each of them.
 *
 * @param lacking by each key of an edit, the monitors whose kind does not have the key
 */
public record BulkOutcome(ListMultimap<Effect, MonitorRef> byEffect, SetMultimap<String, MonitorRef> lacking) {
    public BulkOutcome(ListMultimap<Effect, MonitorRef> byEffect) {
        this(byEffect, ImmutableSetMultimap.of());
    }

    /** All but the first are reasons for leaving a monitor alone. */
    public enum Effect {
        CHANGED,
        /** The monitor was as the action would leave it. */
        ALREADY_SO,
        /** The monitor's kind has none of the edit's keys. */
        NOT_APPLICABLE,
        FROM_CONFIG,
        DAMAGED,
        /** Restoring the monitor would have made a second one of its URL. */
        DUPLICATE
    }

    public static BulkOutcome of(List<Monitor> monitors, Function<Monitor, Effect> effect) {
        ListMultimap<Effect, MonitorRef> byEffect =
                MultimapBuilder.enumKeys(Effect.class).arrayListValues().build();
        monitors.forEach(it ->
                byEffect.put(effect.apply(it), new MonitorRef(it.id(), it.spec().name())));
        return new BulkOutcome(byEffect);
    }

    /** The API's counts, in which a monitor that had nothing to change is neither changed nor skipped. */
    Bulk.Done counts() {
        int changed = byEffect.get(Effect.CHANGED).size();
        return new Bulk.Done(
                changed,
                byEffect.size()
                        - changed
                        - byEffect.get(Effect.ALREADY_SO).size()
                        - byEffect.get(Effect.NOT_APPLICABLE).size());
    }
}

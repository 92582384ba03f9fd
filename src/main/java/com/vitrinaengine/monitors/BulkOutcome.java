package com.vitrinaengine.monitors;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import java.util.List;
import java.util.function.Function;

/** What an action on many monitors did with each of them. */
public record BulkOutcome(ListMultimap<Effect, MonitorRef> byEffect) {
    /** All but the first are reasons for leaving a monitor alone. */
    public enum Effect {
        CHANGED,
        /** The monitor was as the action would leave it. */
        ALREADY_SO,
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

    /** The API's counts, in which a monitor that needed no change is neither changed nor skipped. */
    Bulk.Done counts() {
        int changed = byEffect.get(Effect.CHANGED).size();
        return new Bulk.Done(
                changed,
                byEffect.size() - changed - byEffect.get(Effect.ALREADY_SO).size());
    }
}

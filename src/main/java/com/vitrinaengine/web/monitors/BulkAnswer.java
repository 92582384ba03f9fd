package com.vitrinaengine.web.monitors;

import static com.vitrinaengine.text.Words.n;

import com.vitrinaengine.monitors.BulkOutcome;
import com.vitrinaengine.monitors.MonitorRef;
import com.vitrinaengine.monitors.Selections;
import com.vitrinaengine.web.Flash;
import com.vitrinaengine.web.PageRequest;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Says what an action did to which monitors, and why it left others alone. Each text takes a count, and is followed by names.
 *
 * @param changed the text for the monitors that the action changed
 * @param alreadySo the text for the monitors that needed no change
 */
public record BulkAnswer(LongFunction<String> changed, LongFunction<String> alreadySo) {
    /** For an action that changes every monitor that it may. */
    BulkAnswer(LongFunction<String> changed) {
        this(changed, BulkAnswer::neededNoChange);
    }

    static String neededNoChange(long count) {
        return n(count, "{0} monitor needed no change:", "{0} monitors needed no change:");
    }

    void tell(PageRequest request, Selections.Selected selected, BulkOutcome outcome) {
        List<MonitorRef> monitors = outcome.byEffect().get(BulkOutcome.Effect.CHANGED);
        if (!monitors.isEmpty()) {
            request.flash(Flash.done(changed.apply(monitors.size())).withMonitors(monitors));
        }
        tellOfUnchanged(request, selected, outcome, alreadySo);
    }

    /** Leaves it to {@link BulkEditAnswer} to name the monitors whose kind lacks a setting. */
    static void tellOfUnchanged(
            PageRequest request, Selections.Selected selected, BulkOutcome outcome, LongFunction<String> alreadySo) {
        outcome.byEffect().keySet().forEach(effect -> {
            List<MonitorRef> monitors = outcome.byEffect().get(effect);
            Flash why = whyUnchanged(effect, monitors.size(), alreadySo);
            if (why != null) {
                request.flash(why.withMonitors(monitors));
            }
        });
        int gone = selected.gone()
                + selected.monitors().size()
                - outcome.byEffect().size();
        if (gone > 0) {
            request.flash(Flash.warning(n(
                    gone,
                    "{0} ticked monitor was left alone, because it had been taken off this list meanwhile.",
                    "{0} ticked monitors were left alone, because they had been taken off this list meanwhile.")));
        }
    }

    private static @Nullable Flash whyUnchanged(BulkOutcome.Effect effect, int count, LongFunction<String> alreadySo) {
        return switch (effect) {
            case CHANGED, NOT_APPLICABLE -> null;
            case ALREADY_SO -> Flash.done(alreadySo.apply(count));
            case FROM_CONFIG ->
                Flash.warning(n(
                        count,
                        "{0} monitor was left alone, because it comes from the config file:",
                        "{0} monitors were left alone, because they come from the config file:"));
            case DAMAGED ->
                Flash.warning(n(
                        count,
                        "{0} monitor was left alone, because its stored settings are damaged:",
                        "{0} monitors were left alone, because their stored settings are damaged:"));
            case DUPLICATE ->
                Flash.warning(
                        n(
                                count,
                                "{0} monitor was not restored, because another monitor has its URL. Open it to restore it anyway:",
                                "{0} monitors were not restored, because other monitors have their URLs. Open each to restore it anyway:"));
        };
    }
}

package com.vitrinaengine.config;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * What applying a config changes in a workspace.
 *
 * @param changes in the order of the config's sections
 */
public record ConfigPlan(String workspace, boolean applied, List<Change> changes) {
    public enum Action {
        ADD("+", ""),
        CHANGE("~", ""),
        /** The config takes over, unchanged, a thing that was made in the app. */
        ADOPT("=", " is adopted"),
        REMOVE("-", ""),
        /** A thing that the config does not have is kept, because pruning is off. */
        KEEP("?", " is not in the config");

        private final String sign;
        private final String remark;

        Action(String sign, String remark) {
            this.sign = sign;
            this.remark = remark;
        }
    }

    /** @param lines each begins with + or -, and none holds a secret */
    public record Change(Action action, String kind, String name, List<String> lines) {}

    /** As a diff, with a count at the end. */
    public String text() {
        StringBuilder text = new StringBuilder();
        for (Change change : changes) {
            String name = change.name().isEmpty() ? "" : " \"" + change.name() + "\"";
            text.append(change.action().sign + " " + change.kind() + name + change.action().remark + "\n");
            change.lines().forEach(line -> text.append("    ").append(line).append('\n'));
        }
        return text + (changes.isEmpty() ? "" : "\n") + workspace + ": " + summary() + "\n";
    }

    private String summary() {
        Multiset<Action> counts = HashMultiset.create(Lists.transform(changes, Change::action));
        int kept = counts.count(Action.KEEP);
        String format = applied
                ? "%,d added, %,d changed, %,d adopted, %,d removed."
                : "%,d to add, %,d to change, %,d to adopt, %,d to remove. Nothing was changed.";
        Object[] figures = Stream.of(Action.ADD, Action.CHANGE, Action.ADOPT, Action.REMOVE)
                .map(counts::count)
                .toArray();
        String changed = counts.size() == kept ? "no changes." : String.format(Locale.ROOT, format, figures);
        String unpruned =
                String.format(Locale.ROOT, " Kept, though not in the config: %,d; --prune removes them.", kept);
        return kept == 0 ? changed : changed + unpruned;
    }
}

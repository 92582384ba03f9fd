package com.vitrinaengine.config;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import java.util.List;
import java.util.Locale;

/**
 * What applying a config changes in a workspace.
 *
 * @param changes in the order of the config's sections
 */
public record ConfigPlan(String workspace, boolean applied, List<Change> changes) {
    public enum Action {
        ADD("+"),
        CHANGE("~"),
        /** The config takes over, unchanged, a thing that was made in the app. */
        ADOPT("="),
        REMOVE("-"),
        /** A thing that the config does not have is kept, because pruning is off. */
        KEEP("?");

        private final String sign;

        Action(String sign) {
            this.sign = sign;
        }
    }

    /** @param lines each begins with + or -, and none holds a secret */
    public record Change(Action action, String kind, String name, List<String> lines) {}

    /** As a diff, with a count at the end. */
    public String text() {
        StringBuilder text = new StringBuilder();
        for (Change change : changes) {
            text.append(change.action().sign + " " + change.kind()
                    + (change.name().isEmpty() ? "" : " \"" + change.name() + "\""));
            text.append(
                    change.action() == Action.ADOPT
                            ? " is adopted\n"
                            : change.action() == Action.KEEP ? " is not in the config\n" : "\n");
            change.lines().forEach(line -> text.append("    ").append(line).append('\n'));
        }
        Multiset<Action> counts = HashMultiset.create(Lists.transform(changes, Change::action));
        int kept = counts.count(Action.KEEP);
        text.append(changes.isEmpty() ? "" : "\n").append(workspace).append(": ");
        text.append(
                counts.size() == kept
                        ? "no changes."
                        : String.format(
                                Locale.ROOT,
                                applied
                                        ? "%,d added, %,d changed, %,d adopted, %,d removed."
                                        : "%,d to add, %,d to change, %,d to adopt, %,d to remove. Nothing was changed.",
                                counts.count(Action.ADD),
                                counts.count(Action.CHANGE),
                                counts.count(Action.ADOPT),
                                counts.count(Action.REMOVE)));
        return text.append(
                        kept == 0
                                ? ""
                                : String.format(
                                        Locale.ROOT,
                                        " Kept, though not in the config: %,d; --prune removes them.",
                                        kept))
                .append('\n')
                .toString();
    }
}

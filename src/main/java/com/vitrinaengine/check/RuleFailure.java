package com.vitrinaengine.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.vitrinaengine.core.check.Evaluation;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.Warning;
import java.util.ArrayList;
import java.util.List;

/**
 * A text, JSON or header rule that an answer does not meet.
 *
 * @param rule the rule's key and text, which tell it from the monitor's other rules
 */
public record RuleFailure(String rule, Fault fault) {
    /** The evaluation with a warning for each failure, as far as a result has room for them. */
    public static Evaluation asWarnings(Evaluation up, List<RuleFailure> failures) {
        if (failures.isEmpty()) {
            return up;
        }
        List<Warning> warnings = new ArrayList<>(up.facts().warnings());
        for (RuleFailure failure : failures) {
            String cause = Hashing.sipHash24().hashString(failure.rule, UTF_8).toString();
            Warning warning = new Warning(Warning.Code.RULE_FAILED, cause, failure.fault.message());
            if (warnings.size() < Warning.MAX_CAUSES && warnings.stream().noneMatch(warning::hasSameCause)) {
                warnings.add(warning);
            }
        }
        return up.with(up.facts().withWarnings(List.copyOf(warnings)));
    }
}

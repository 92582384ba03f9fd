package com.google.re2j;

import com.google.common.math.LongMath;

/**
 * How large a pattern will be once compiled, read from its syntax tree. RE2/J has no limit of its own, and writes nested
 * repetitions out until memory runs out.
 *
 * @param steps no fewer than its instructions, but for a few at the ends
 * @param ranges the ranges of characters in all its classes
 */
public record PatternSize(long steps, long ranges) {
    /** Throws {@link PatternSyntaxException} as compiling would. */
    public static PatternSize of(String pattern) {
        return of(Parser.parse(pattern, RE2.PERL));
    }

    private static PatternSize of(Regexp node) {
        long steps = node.op == Regexp.Op.LITERAL ? node.runes.length : 2;
        long ranges = node.op == Regexp.Op.CHAR_CLASS ? node.runes.length / 2 : 0;
        for (Regexp child : node.subs == null ? Regexp.EMPTY_SUBS : node.subs) {
            PatternSize size = of(child);
            steps = LongMath.saturatedAdd(steps, LongMath.saturatedAdd(size.steps, 1));
            ranges += size.ranges;
        }
        int copies = node.op == Regexp.Op.REPEAT ? Math.max(1, Math.max(node.min, node.max)) : 1;
        return new PatternSize(LongMath.saturatedMultiply(steps, copies), ranges);
    }
}

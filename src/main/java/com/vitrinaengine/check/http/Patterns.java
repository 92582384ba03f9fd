package com.vitrinaengine.check.http;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.re2j.CaseTables;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSize;
import com.google.re2j.PatternSyntaxException;
import com.vitrinaengine.check.CheckSettings;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;

/** The patterns of {@code matches} and {@code not_matches}. RE2 takes time in proportion to the text and to the pattern's size. */
final class Patterns {
    private static final int MAX_INSTRUCTIONS = 5000;
    /** Keeps a huge pattern from being compiled at all. It is generous, because the estimate is higher than the real size. */
    private static final long MAX_ESTIMATED_STEPS = 10L * MAX_INSTRUCTIONS;

    private static final int BYTES_PER_INSTRUCTION = 100;
    private static final int BYTES_PER_RANGE = 8;

    private static final Cache<String, Compiled> COMPILED = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(Runtime.getRuntime().maxMemory() / 32)
            .<String, Compiled>weigher((text, compiled) -> compiled.bytes())
            .build();

    static {
        CaseTables.correct();
    }

    private record Compiled(Pattern pattern, int bytes) {}

    private Patterns() {}

    /** Refuses a stored pattern as it would a typed one. Compiling can take a tenth of a second, so hold no lock. */
    static Pattern of(String text) {
        // The cache's own loader would hold up threads that wait for other patterns.
        Compiled compiled = COMPILED.getIfPresent(text);
        if (compiled == null) {
            compiled = compile(text);
            COMPILED.put(text, compiled);
        }
        return compiled.pattern();
    }

    static String parse(String typed) {
        return of(typed).pattern();
    }

    private static Compiled compile(String text) {
        var unused = CheckSettings.parseSearchText(text);
        try {
            PatternSize size = PatternSize.of(text);
            Pattern pattern = size.steps() > MAX_ESTIMATED_STEPS ? null : Pattern.compile(text);
            if (pattern == null || pattern.programSize() > MAX_INSTRUCTIONS) {
                throw InvalidInput.of(
                        "{0} repeats too much: written out, it would pass the limit of {1} steps.",
                        Text.quote(text), MAX_INSTRUCTIONS);
            }
            return new Compiled(
                    pattern,
                    (20 + pattern.programSize()) * BYTES_PER_INSTRUCTION + (int) size.ranges() * BYTES_PER_RANGE);
        } catch (PatternSyntaxException e) {
            throw InvalidInput.of(
                    "{0} cannot be read at character {1}. {2}",
                    Text.quote(text),
                    Math.max(0, text.indexOf(e.getPattern())) + 1,
                    Phrase.of("RE2 says: {0}. It has no look-around and no back-references.", e.getDescription()));
        }
    }
}

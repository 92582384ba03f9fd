package com.vitrinaengine.check.http;

import com.google.common.base.CharMatcher;

/** One text for the probe to look for in a body. */
record SearchText(String text, boolean ignoreCase) {
    /**
     * How often a search may compare one character of the body, over both forms of it. Each attempt that is still
     * matching at that character began at an occurrence of the text's first character.
     */
    int cost() {
        return overlaps(text) + overlaps(TextAsRead.ofSearchText(text));
    }

    private static int overlaps(String text) {
        String folded = TextSearch.foldCase(text);
        return folded.isEmpty() ? 1 : CharMatcher.is(folded.charAt(0)).countIn(folded);
    }
}

package com.vitrinaengine.check.http;

import com.google.common.collect.Iterables;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A page must have every text of {@code contains}, and no text of {@code notContains}. */
record TextRules(List<String> contains, List<String> notContains, boolean ignoreCase) {
    static final TextRules NONE = new TextRules(List.of(), List.of(), false);

    boolean isEmpty() {
        return contains.isEmpty() && notContains.isEmpty();
    }

    /** A wanted text is also sought in any letter case, so that a near miss can be pointed out. */
    Set<SearchText> searches() {
        Set<SearchText> searches = new HashSet<>();
        Iterables.concat(contains, notContains).forEach(text -> searches.add(new SearchText(text, ignoreCase)));
        contains.forEach(text -> searches.add(new SearchText(text, true)));
        return Set.copyOf(searches);
    }

    List<String> missing(Set<SearchText> found) {
        return contains.stream()
                .filter(text -> !found.contains(new SearchText(text, ignoreCase)))
                .toList();
    }

    List<String> forbidden(Set<SearchText> found) {
        return notContains.stream()
                .filter(text -> found.contains(new SearchText(text, ignoreCase)))
                .toList();
    }
}

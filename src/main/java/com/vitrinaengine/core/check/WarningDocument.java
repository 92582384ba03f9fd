package com.vitrinaengine.core.check;

import com.vitrinaengine.core.Phrase;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The warnings of one code, in the one shape that the command line, the API and webhooks share. */
public record WarningDocument(Warning.Code code, Phrase message) {
    /** One document for each code, with the messages of all its causes. */
    public static List<WarningDocument> of(List<Warning> warnings) {
        return warnings.stream()
                .collect(Collectors.groupingBy(
                        Warning::code, TreeMap::new, Collectors.mapping(Warning::message, Collectors.toList())))
                .entrySet()
                .stream()
                .map(it -> new WarningDocument(it.getKey(), Phrase.join(" ", it.getValue())))
                .toList();
    }
}

package com.vitrinaengine.check.dns;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import com.vitrinaengine.core.Text;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Quotes a record in a message. A long one is cut to its start and the places where it has changed. */
final class RecordExcerpt {
    /** A record or a word of up to this many characters is quoted whole. */
    private static final int WHOLE = 80;

    /** How much of a long record's start is quoted, and how much on each side of its first and last changes. */
    private static final int CONTEXT = 20;

    /** How many characters of changed words are quoted besides. */
    private static final int MAX_OF_WORDS = 160;

    private static final Pattern WORD = Pattern.compile("[^ ]+");

    private RecordExcerpt() {}

    /** @param others the records that it may have replaced, or been replaced by. It is compared with the most similar. */
    static String quote(String record, List<String> others) {
        if (record.length() <= WHOLE || others.isEmpty()) {
            return Text.quote(record);
        }
        String folded = Records.fold(record);
        String other = others.stream()
                .map(Records::fold)
                .max(Comparator.comparingInt(
                        it -> Strings.commonPrefix(folded, it).length()))
                .orElseThrow();
        StringBuilder excerpt = new StringBuilder();
        int end = 0;
        for (Range<Integer> place : placesToQuote(folded, other).asRanges()) {
            int start = startOfCharacter(record, place.lowerEndpoint());
            excerpt.append(start > end ? "…" : "");
            end = startOfCharacter(record, place.upperEndpoint());
            excerpt.append(record, start, end);
        }
        excerpt.append(end < record.length() ? "…" : "");
        return '"' + Text.clean(excerpt.toString(), excerpt.length()) + '"';
    }

    private static RangeSet<Integer> placesToQuote(String record, String other) {
        int firstChange = Strings.commonPrefix(record, other).length();
        int lastChange = Math.max(
                firstChange,
                record.length() - Strings.commonSuffix(record, other).length());
        RangeSet<Integer> places = TreeRangeSet.create();
        for (int at : List.of(0, firstChange, lastChange)) {
            places.add(Range.closedOpen(at - CONTEXT, at + CONTEXT));
        }
        Set<String> otherWords = Set.copyOf(Splitter.on(' ').splitToList(other));
        int quoted = 0;
        for (Matcher word = WORD.matcher(record); quoted < MAX_OF_WORDS && word.find(); ) {
            if (word.group().length() <= WHOLE && !otherWords.contains(word.group())) {
                places.add(Range.closedOpen(word.start() - 1, word.end() + 1));
                quoted += word.group().length() + 2;
            }
        }
        return places.subRangeSet(Range.closedOpen(0, record.length()));
    }

    /** Keeps a cut from falling within a surrogate pair. */
    private static int startOfCharacter(String text, int at) {
        return at > 0 && at < text.length() && Character.isLowSurrogate(text.charAt(at)) ? at - 1 : at;
    }
}

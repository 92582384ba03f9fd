package com.vitrinaengine.core.check;

import com.google.common.base.Splitter;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The status codes that a monitor accepts, written like {@code 200-299,401}. */
public record StatusRanges(List<Range> ranges) {
    public static final StatusRanges DEFAULT = new StatusRanges(List.of(new Range(200, 299)));

    private static final Pattern RANGE = Pattern.compile("([1-9]\\d\\d)(?:\\s*[-–]\\s*([1-9]\\d\\d))?|([1-5])[xX]{2}");

    public record Range(int from, int to) {}

    /** The accepted statuses among 200 to 599. Empty if none is accepted. */
    public static Optional<StatusRanges> where(IntPredicate accepted) {
        BitSet statuses = new BitSet();
        IntStream.rangeClosed(200, 599).filter(accepted).forEach(statuses::set);
        List<Range> ranges = new ArrayList<>();
        for (int from = statuses.nextSetBit(0); from >= 0; from = statuses.nextSetBit(statuses.nextClearBit(from))) {
            ranges.add(new Range(from, statuses.nextClearBit(from) - 1));
        }
        return ranges.isEmpty() ? Optional.empty() : Optional.of(new StatusRanges(ranges));
    }

    public static StatusRanges parse(String text) {
        Set<Range> ranges = new LinkedHashSet<>();
        for (String part : Splitter.onPattern("[,;]")
                .trimResults()
                .omitEmptyStrings()
                .limit(100)
                .split(text)) {
            ranges.add(range(part));
        }
        if (ranges.isEmpty()) {
            throw new InvalidInput("No status is given. Write codes and ranges like 200-299,401.");
        }
        return new StatusRanges(List.copyOf(ranges));
    }

    private static Range range(String text) {
        Matcher range = RANGE.matcher(text);
        if (!range.matches()) {
            throw InvalidInput.of("{0} is not a status. Write codes and ranges like 200-299,401.", Text.quote(text));
        }
        if (range.group(3) != null) {
            int from = Integer.parseInt(range.group(3)) * 100;
            return new Range(from, from + 99);
        }
        int from = Integer.parseInt(range.group(1));
        int to = range.group(2) == null ? from : Integer.parseInt(range.group(2));
        if (to < from) {
            throw InvalidInput.of("The status range {0} runs backwards.", Text.quote(text));
        }
        return new Range(from, to);
    }

    public boolean contains(int status) {
        for (Range range : ranges) {
            if (status >= range.from() && status <= range.to()) {
                return true;
            }
        }
        return false;
    }

    /** These ranges without 3xx; empty if that leaves no status. */
    public Optional<StatusRanges> withoutRedirects() {
        List<Range> left = ranges.stream()
                .flatMap(range -> Stream.of(
                        new Range(range.from(), Math.min(299, range.to())),
                        new Range(Math.max(400, range.from()), range.to())))
                .filter(range -> range.from() <= range.to())
                .toList();
        return left.isEmpty() ? Optional.empty() : Optional.of(new StatusRanges(left));
    }

    @Override
    public String toString() {
        return ranges.stream()
                .map(range ->
                        range.from() == range.to() ? String.valueOf(range.from()) : range.from() + "-" + range.to())
                .collect(Collectors.joining(","));
    }
}

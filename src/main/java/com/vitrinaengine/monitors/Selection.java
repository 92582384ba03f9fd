package com.vitrinaengine.monitors;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a user has ticked in a list of monitors: single monitors, and whole groups, which reach beyond the rows that were shown.
 *
 * @param filter of the list
 * @param groups {@link #ALL}, or the names that {@link #groupsOf} gives
 * @param fingerprints by group, of the members that it had when it was shown; see {@link Selections#fingerprints}
 * @param except the ids of members of the groups that were unticked
 */
public record Selection(
        Filter filter, Set<String> ids, Set<String> groups, Map<String, String> fingerprints, Set<String> except) {
    /** The group of all monitors that match the filter. */
    public static final String ALL = "all";

    /** Followed by a tag, this names the group of matching monitors that have the tag. Alone, it names those without tags. */
    public static final String TAG = "tag:";

    /** The groups that a monitor with these tags is in. */
    public static List<String> groupsOf(List<String> tags) {
        return Stream.concat(
                        Stream.of(ALL),
                        tags.isEmpty() ? Stream.of(TAG) : tags.stream().map(tag -> TAG + tag))
                .toList();
    }
}

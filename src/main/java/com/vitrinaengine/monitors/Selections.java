package com.vitrinaengine.monitors;

import com.google.common.collect.Maps;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.store.Database;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;

/** Finds the monitors that a {@link Selection} means, and notices when a group no longer has the members that were shown. */
public record Selections(Database database, Time time) {
    /**
     * A hash of a monitor's serial. Summed over a group, it tells groups apart even when they have the same size, and the
     * database can work it out without sending a row for each monitor.
     */
    private static final String HASH =
            "(m.serial * 1103515245 % 2147483647) * (m.serial * 1664525 % 1000000007) % 998244353";

    /**
     * @param current the selection with the fingerprints that its groups have now
     * @param outdated whether a group has gained or lost a member since it was shown
     * @param gone how many of the monitors that were ticked singly have left the list for good, as by being deleted
     */
    public record Selected(List<MonitorRef> monitors, Selection current, boolean outdated, int gone) {
        public List<String> ids() {
            return monitors.stream().map(MonitorRef::id).toList();
        }
    }

    /**
     * By group, a number that changes whenever the group's members do.
     *
     * @param byTag whether the tags' groups are needed, besides {@link Selection#ALL}
     */
    public Map<String, Long> fingerprints(long workspace, Filter filter, boolean byTag) {
        return database.read(handle -> filter.select(handle, workspace, time.now())
                .query(
                        "SELECT " + (byTag ? "m.tags" : "'[]' AS tags") + ", SUM(" + HASH + ") AS hash FROM monitors m",
                        byTag ? "GROUP BY m.tags" : "")
                .reduceResultSet(new HashMap<String, Long>(), (sums, row, context) -> {
                    long hash = row.getLong("hash");
                    Selection.groupsOf(MonitorRows.tags(row)).forEach(group -> sums.merge(group, hash, Long::sum));
                    return sums;
                }));
    }

    public Selected find(long workspace, Selection selection) {
        return database.read(handle -> {
            Map<String, MonitorRef> found = new LinkedHashMap<>();
            Map<String, String> fingerprints = addGroups(handle, workspace, selection, found);
            List<MonitorRef> single = selection
                    .filter()
                    .widened()
                    .select(handle, workspace, time.now())
                    .withIds(List.copyOf(selection.ids()))
                    .refs("ORDER BY m.serial");
            single.forEach(monitor -> found.put(monitor.id(), monitor));
            found.keySet().removeAll(selection.except());
            return new Selected(
                    List.copyOf(found.values()),
                    new Selection(
                            selection.filter(), selection.ids(), selection.groups(), fingerprints, selection.except()),
                    !Maps.difference(selection.fingerprints(), fingerprints)
                            .entriesDiffering()
                            .isEmpty(),
                    selection.ids().size() - single.size());
        });
    }

    /** Adds the groups' members in one pass over the list, and returns the fingerprints of exactly those members. */
    private Map<String, String> addGroups(
            Handle handle, long workspace, Selection selection, Map<String, MonitorRef> found) {
        if (selection.groups().isEmpty()) {
            return Map.of();
        }
        Map<String, Long> sums = selection
                .filter()
                .select(handle, workspace, time.now())
                .query("SELECT m.id, m.name, m.tags, " + HASH + " AS hash FROM monitors m", "ORDER BY m.serial")
                .setFetchSize(1000)
                .reduceResultSet(new HashMap<String, Long>(), (all, row, context) -> {
                    for (String group : Selection.groupsOf(MonitorRows.tags(row))) {
                        if (selection.groups().contains(group)) {
                            all.merge(group, row.getLong("hash"), Long::sum);
                            found.put(row.getString("id"), new MonitorRef(row.getString("id"), row.getString("name")));
                        }
                    }
                    return all;
                });
        return Maps.toMap(selection.groups(), group -> String.valueOf(sums.getOrDefault(group, 0L)));
    }
}

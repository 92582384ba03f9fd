package com.vitrinaengine.monitors.spec;

import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.input.Fields;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a monitor is called and how it is grouped.
 *
 * @param publicName what status pages and reports call the monitor
 */
public record MonitorLabels(String name, @Nullable String publicName, List<String> tags) {
    MonitorLabels withName(String newName) {
        return new MonitorLabels(newName, publicName, tags);
    }

    MonitorLabels retagged(List<String> adding, List<String> removing) {
        List<String> all = Stream.concat(tags.stream(), adding.stream())
                .distinct()
                .filter(tag -> !removing.contains(tag))
                .toList();
        if (all.size() > MonitorSpec.MAX_LIST) {
            throw InvalidInput.about("add_tags", "The list is longer than the limit of {0}.", MonitorSpec.MAX_LIST);
        }
        return new MonitorLabels(name, publicName, all);
    }

    /** Leaves the name, which cannot be given to many monitors at once. */
    MonitorLabels edit(Fields fields) {
        return new MonitorLabels(
                name,
                fields.valueOrNull(MonitorKey.PUBLIC_NAME.key(), Fields::name, publicName),
                fields.list(MonitorKey.TAGS.key(), Fields::name, MonitorSpec.MAX_LIST, tags));
    }
}

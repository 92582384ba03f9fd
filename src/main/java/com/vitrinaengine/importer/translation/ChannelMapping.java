package com.vitrinaengine.importer.translation;

import com.google.common.base.Splitter;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * How another program's type of channel becomes one of Vitrina's.
 *
 * @param keys the other program's key for each of Vitrina's
 */
public record ChannelMapping(String type, Map<String, String> keys) {
    /** Reads lines of the other program's type, Vitrina's type, and pairs of keys as ours=theirs. The result is by the first. */
    public static Map<String, ChannelMapping> table(String lines) {
        Splitter words = Splitter.on(' ').omitEmptyStrings().limit(3);
        return lines.lines()
                .map(words::splitToList)
                .collect(Collectors.toMap(
                        row -> row.get(0),
                        row -> new ChannelMapping(
                                row.get(1),
                                Splitter.on(' ').withKeyValueSeparator('=').split(row.get(2)))));
    }

    public static ChannelMapping forType(Map<String, ChannelMapping> mappings, String theirType) {
        ChannelMapping mapping = mappings.get(theirType);
        if (mapping == null) {
            throw InvalidInput.of("Its type is {0}, for which Vitrina has no channel.", Text.quote(theirType));
        }
        return mapping;
    }

    public void copyKeys(Item theirs, Draft draft) {
        draft.set("type", type);
        keys.forEach((ours, key) -> draft.copy(ours, theirs, key));
        if (type.equals("teams")) {
            draft.losesAlerts("It must be the URL of a workflow, not of an Office 365 connector. Send a test.");
        }
    }

    /** Other programs fall back to plain text when a mail server offers no STARTTLS. Vitrina never sends a password that way. */
    public static void starttls(Draft draft) {
        boolean password = draft.keys.containsKey("password");
        draft.set("security", password ? "starttls" : "opportunistic");
        if (password) {
            draft.losesAlerts("The mail server must now offer STARTTLS. Send a test.");
        }
    }
}

package com.vitrinaengine.importer.translation;

import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import java.util.HashMap;
import java.util.Map;

/**
 * How another program's type of channel becomes one of Vitrina's.
 *
 * @param keys the other program's key for each of Vitrina's
 */
public record ChannelMapping(String type, Map<String, String> keys) {
    /** @param pairs Vitrina's keys, each followed by the other program's */
    public static ChannelMapping of(String type, String... pairs) {
        Map<String, String> keys = new HashMap<>();
        for (int i = 0; i < pairs.length; i += 2) {
            keys.put(pairs[i], pairs[i + 1]);
        }
        return new ChannelMapping(type, keys);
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

package com.vitrinaengine.definitions;

import com.vitrinaengine.accounts.Preferences;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.input.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A kind of definition.
 *
 * @param section its key in the config file
 * @param prefix of its ids
 * @param limit how many a workspace may have
 */
public record DefinitionKind<T extends Definition>(
        String noun, String section, String table, String prefix, int limit, List<String> keys, Reader<T> reader) {
    public interface Reader<T> {
        /** @param current the definition being edited, whose values are kept where a key is absent */
        T read(Fields fields, @Nullable T current, Preferences defaults);
    }

    public Fields fields(Node node) {
        return new Fields(node, "A " + noun, keys);
    }
}

package com.vitrinaengine.config;

import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.input.Node;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the faults of a config, so that all of them can be reported at once. */
final class ConfigFaults {
    static final int LIMIT = 500;

    /** Through aliases, one fault can be met any number of times. */
    private static final int MAX_REPEATS = 10_000;

    /** Each fault of a mapping means another reading of all its keys. */
    private static final int MAX_KEYS_TO_READ_AGAIN = 200;

    private final Map<String, LocatedMessage> found = new LinkedHashMap<>();

    private int repeats;

    private record LocatedMessage(String file, int line, Phrase message) {}

    void add(String file, InvalidInput error) {
        if (!isFull()) {
            Phrase message = ConfigFile.inFile(file, error).phrase();
            if (found.putIfAbsent(message.toString(), new LocatedMessage(file, error.line(), message)) != null) {
                repeats++;
            }
        }
    }

    boolean isFull() {
        return found.size() >= LIMIT || repeats >= MAX_REPEATS;
    }

    /**
     * Reads a mapping and collects all of its faults. A reader stops at its first fault, so it is given the mapping again
     * without each key that it has refused, until it accepts the rest or needs a key that was dropped.
     *
     * @return the value that was read, if there was no fault
     */
    <T> Optional<T> read(String file, Node node, Function<Node, T> reader) {
        Set<String> dropped = new HashSet<>();
        while (true) {
            try {
                T value = reader.apply(dropped.isEmpty() ? node : node.without(dropped::contains));
                return dropped.isEmpty() ? Optional.of(value) : Optional.empty();
            } catch (InvalidInput error) {
                String key =
                        node instanceof Node.Mapping mapping && mapping.pairs().size() > MAX_KEYS_TO_READ_AGAIN
                                ? null
                                : keyAtFault(node, error, dropped);
                // A key that is missing only because it was dropped here is not the file's fault.
                if (key == null
                        || dropped.isEmpty()
                        || (!dropped.contains(key) && !node.without(key::equals).equals(node))) {
                    add(file, error);
                }
                if (key == null || isFull() || !dropped.add(key)) {
                    return Optional.empty();
                }
            }
        }
    }

    /** Refuses the config if anything is wrong with it, file by file and line by line. */
    void requireNone(Phrase advice) {
        if (!found.isEmpty()) {
            Stream<Phrase> lines = found.values().stream()
                    .sorted(Comparator.comparing(LocatedMessage::file).thenComparing(LocatedMessage::line))
                    .map(LocatedMessage::message);
            Phrase more = isFull() ? Phrase.of("Only the first {0} faults are listed.", found.size()) : Phrase.NONE;
            throw new InvalidInput(Phrase.join(
                    "\n", Stream.concat(lines, Stream.of(more, advice)).toList()));
        }
    }

    /** The errors for an unknown key and for an unset variable name no field, so their key is found from the message. */
    private static @Nullable String keyAtFault(Node node, InvalidInput error, Set<String> dropped) {
        if (error.field() != null || !(node instanceof Node.Mapping mapping)) {
            return error.field();
        }
        return mapping.pairs().stream()
                .filter(pair -> !dropped.contains(Fields.normalise(pair.key())))
                .filter(pair -> error.phrase().arguments().contains(Text.quote(pair.key()))
                        || (pair.value() instanceof Node.Unset unset
                                && unset.error().phrase().equals(error.phrase())))
                .map(pair -> Fields.normalise(pair.key()))
                .findFirst()
                .orElse(null);
    }
}

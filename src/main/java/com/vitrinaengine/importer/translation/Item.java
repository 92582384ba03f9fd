package com.vitrinaengine.importer.translation;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import com.google.common.primitives.Doubles;
import com.vitrinaengine.config.InputBudget;
import com.vitrinaengine.config.JsonTree;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.store.Json;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.StreamConstraintsException;

/**
 * A mapping in another program's file. Case, hyphens and underscores in its keys do not matter. It remembers which keys were
 * read, so that the others can be reported.
 */
public final class Item {
    /**
     * Several times the longest URL. Readers match values with regular expressions, whose time may grow with the square of the
     * length.
     */
    public static final int MAX_TEXT = 20_000;

    private static final Node ABSENT = new Node.Scalar(null, 0);

    private final Map<String, Node.Pair> pairs = new LinkedHashMap<>();
    private final Set<String> read = new HashSet<>();

    /** A node that is no mapping gives an empty item. */
    public Item(Node node) {
        if (node instanceof Node.Mapping mapping) {
            mapping.pairs().forEach(pair -> pairs.put(fold(pair.key()), pair));
        }
    }

    public static String fold(String key) {
        return CharMatcher.anyOf("-_ ").removeFrom(key).toLowerCase(Locale.ROOT);
    }

    /** Parses JSON that is kept in a string. The parser's message is left out, since it quotes the text. */
    public static Node json(String subject, String text) {
        try {
            return JsonTree.read(Json.MAPPER.createParser(text), new InputBudget());
        } catch (StreamConstraintsException e) {
            throw InvalidInput.of(
                    "{0} is nested more than {1} levels deep, or has a huge value.", subject, Json.MAX_DEPTH);
        } catch (JacksonException e) {
            throw new InvalidInput(
                    e.getLocation() == null
                            ? Phrase.of("{0} is not valid JSON.", subject)
                            : Phrase.of(
                                    "{0} is not valid JSON, from line {1}.",
                                    subject, e.getLocation().getLineNr()));
        }
    }

    /** This item with another's keys laid over it. */
    public Item with(Item other) {
        Item both = new Item(ABSENT);
        both.pairs.putAll(pairs);
        both.pairs.putAll(other.pairs);
        return both;
    }

    public Node node(String key) {
        read.add(fold(key));
        Node.Pair pair = pairs.get(fold(key));
        return pair == null ? ABSENT : pair.value();
    }

    public boolean mentions(String key) {
        return pairs.containsKey(fold(key));
    }

    /** Whether the key has a value that is not empty. */
    public boolean has(String key) {
        return !isEmpty(node(key));
    }

    /** Empty if the key has no value. */
    public String text(String key) {
        return text(node(key)).strip();
    }

    public String text(String key, String standard) {
        return has(key) ? text(key) : standard;
    }

    public static String text(Node node) {
        if (node instanceof Node.Unset unset) {
            throw new InvalidInput(needsVariable(unset.variable()));
        }
        if (node instanceof Node.Scalar scalar) {
            return requireShort(Strings.nullToEmpty(scalar.text()));
        }
        throw InvalidInput.of(
                "A single value was expected{0}. Text with brackets or a colon needs quotes.",
                node.line() > 0 ? Phrase.of(" on line {0}", node.line()) : Phrase.NONE);
    }

    /** A description of any length, since only its start is kept. */
    public String prose(String key) {
        return node(key) instanceof Node.Scalar scalar
                ? Strings.nullToEmpty(scalar.text()).strip()
                : text(key);
    }

    public static String requireShort(String value) {
        if (value.length() > MAX_TEXT) {
            throw InvalidInput.of("A value is longer than the limit of {0}.", Phrase.count(MAX_TEXT, "character"));
        }
        return value;
    }

    public static Phrase needsVariable(String variable) {
        return Phrase.of("It needs the variable {0}. Set that, and import the file with the command.", variable);
    }

    public boolean flag(String key, boolean standard) {
        return has(key) ? Fields.flag(text(key)) : standard;
    }

    /** Unlike {@link #flag}, it accepts a value of any shape. */
    public boolean isFalse(String key) {
        return node(key) instanceof Node.Scalar value && "false".equals(value.text());
    }

    public double number(String key, double standard) {
        Double number = has(key) ? Doubles.tryParse(text(key)) : Double.valueOf(standard);
        if (number == null || !(number >= 0 && number < 1e10)) {
            throw InvalidInput.of("Its {0} is not a number that can be used.", key);
        }
        return number;
    }

    public Item child(String key) {
        return new Item(node(key));
    }

    /** A mapping that is given as such, or as JSON in a string. */
    public Item embedded(String key, String subject) {
        return new Item(node(key) instanceof Node.Mapping mapping ? mapping : json(subject, text(key)));
    }

    /** A lone value counts as a list of one. */
    public List<Node> list(String key) {
        return list(node(key));
    }

    public static List<Node> list(Node node) {
        return (node instanceof Node.Sequence sequence ? sequence.items() : List.of(node))
                .stream().filter(it -> !isEmpty(it)).toList();
    }

    public List<Item> children(String key) {
        return Lists.transform(list(key), Item::new);
    }

    public List<String> texts(String key) {
        return list(key).stream().map(it -> text(it).strip()).toList();
    }

    /** The keys as they are written in the file. */
    public List<String> keys() {
        return pairs.values().stream().map(Node.Pair::key).toList();
    }

    public void ignore(String... keys) {
        Arrays.stream(keys).map(Item::fold).forEach(read::add);
    }

    /** The keys that have a value and have been neither read nor ignored. */
    public List<String> unread() {
        return pairs.entrySet().stream()
                .filter(it ->
                        !read.contains(it.getKey()) && !isEmpty(it.getValue().value()))
                .map(it -> it.getValue().key())
                .toList();
    }

    private static boolean isEmpty(Node node) {
        return (node instanceof Node.Scalar scalar
                        && Strings.nullToEmpty(scalar.text()).isBlank())
                || (node instanceof Node.Sequence sequence && sequence.items().isEmpty())
                || (node instanceof Node.Mapping mapping && mapping.pairs().isEmpty());
    }
}

package com.vitrinaengine.web;

import static com.vitrinaengine.text.Words.t;

import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Fields that only mean something together, such as a time and its zone. Once a user has changed one of them, the group is saved
 * as their form shows it, or conflicts as a whole; see {@link FormMerge}. A field may be in several groups.
 *
 * @param has whether a field of this name is in the group
 * @param alwaysSaved whether the form saves the group even if the user changed none of its fields
 * @param conflict makes the error, given the names of the fields that someone else has changed
 */
public record FieldGroup(Predicate<String> has, boolean alwaysSaved, Function<List<String>, InvalidInput> conflict) {
    /** The named fields. A name that ends in a colon stands for all fields that begin with it. */
    public static Predicate<String> named(String... names) {
        return field -> Arrays.stream(names).anyMatch(it -> it.endsWith(":") ? field.startsWith(it) : field.equals(it));
    }

    /** @param present the group's stored values, in words */
    public static FieldGroup describedAs(String present, Predicate<String> has) {
        return new FieldGroup(has, false, changed -> conflict(present));
    }

    /** A group whose conflict gives the label and the stored value of each field that someone else has changed. */
    public static FieldGroup labelled(Form stored, UnaryOperator<String> label, Predicate<String> has) {
        return new FieldGroup(
                has,
                false,
                changed -> conflict(changed.stream()
                        .map(name -> t("{0}: {1}", label.apply(name), inWords(stored, name)))
                        .collect(Collectors.joining("; "))));
    }

    private static String inWords(Form stored, String name) {
        return switch (stored.value(name)) {
            case "" -> t("empty");
            case "true" -> t("ticked");
            case "false" -> t("unticked");
            default -> Text.quote(String.join(", ", stored.lines(name)));
        };
    }

    private static InvalidInput conflict(String present) {
        return InvalidInput.of(
                "Nothing was saved, because someone changed the same or related settings while this form was open. They are now: {0}. Save again to replace them with what this form shows.",
                present);
    }
}

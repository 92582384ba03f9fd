package com.vitrinaengine.web;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.monitors.MonitorNames;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Randoms;
import com.vitrinaengine.text.Words;
import io.javalin.http.Context;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What was typed into a form, and what is wrong with it. */
public final class Form {
    private static final int MAX_KIB = 32;

    /** In a browser, a control hides the form's method of the same name, and scripts that call it fail. */
    private static final Set<String> DOM_METHODS = Set.of("contains", "matches", "when");

    private static final String ESCAPE = "field-";

    /** The hidden field that holds a digest of each value as it was first shown. */
    private static final String SHOWN = "shown";

    /** The lists that are picked, and that a browser without scripts shows one item a line. */
    private static final Set<String> PICKED =
            Set.of("tags", "except_tags", "add_tags", "remove_tags", "channels", "monitors", "days");

    private final Map<String, String> values;
    private final @Nullable InvalidInput error;
    private final @Nullable TypedSecrets secrets;

    private Form(Map<String, String> values, @Nullable InvalidInput error, @Nullable TypedSecrets secrets) {
        this.values = values;
        this.error = error;
        this.secrets = secrets;
    }

    public static Form of(Map<String, String> values) {
        return new Form(values, null, null);
    }

    /** Filled in with a thing's present values. */
    public static Form showing(Map<String, @Nullable Object> document) {
        Map<String, String> values = new LinkedHashMap<>();
        document.forEach((name, value) -> values.put(
                name,
                value instanceof List<?> items
                        ? Joiner.on(PICKED.contains(name) ? "\n" : ", ").join(items)
                        : Objects.toString(value, "")));
        Form form = of(values);
        values.put(SHOWN, encode(Maps.toMap(document.keySet(), form::digest)));
        return form;
    }

    /** For lists whose items may hold commas. */
    public static Map<String, @Nullable Object> withLines(Map<String, @Nullable Object> document, String... keys) {
        for (String key : keys) {
            document.computeIfPresent(
                    key,
                    (name, value) -> value instanceof List<?> items
                            ? Joiner.on('\n').join(items)
                            : value instanceof Map<?, ?> named
                                    ? Joiner.on('\n')
                                            .withKeyValueSeparator(": ")
                                            .join(named)
                                    : value);
        }
        return document;
    }

    /** From someone who is not logged in. */
    public static Form read(Context context) {
        return read(context, MAX_KIB);
    }

    static Form read(Context context, int limitKib) {
        return typed(FormBody.read(context, limitKib));
    }

    static Form readBesideFile(Context context, int limitMib) {
        return typed(FormBody.readBesideFile(context, limitMib));
    }

    /** From its controls' names and values. A number and its unit become one value. */
    static Form typed(Map<String, String> controls) {
        Map<String, String> values = new LinkedHashMap<>();
        controls.forEach((control, value) -> {
            String name = control.startsWith(ESCAPE) ? control.substring(ESCAPE.length()) : control;
            String unit = controls.getOrDefault(Amount.UNIT + name, name.equals("interval") ? "m" : "");
            values.put(name, new Amount(value, unit).text());
        });
        return of(values);
    }

    /** The name attribute of a field's control. */
    public static String controlName(String name) {
        return DOM_METHODS.contains(name) ? ESCAPE + name : name;
    }

    public String value(String name) {
        return values.getOrDefault(name, "");
    }

    public boolean isTicked(String name) {
        return value(name).equals("true");
    }

    /** The message for one field, or for "" the one that belongs to none. */
    public @Nullable String error(String name) {
        return error != null
                        && name.equals(error.field() != null && values.containsKey(error.field()) ? error.field() : "")
                ? Words.t(error.phrase())
                : null;
    }

    /** With what has been typed so far, for a page that asks to be redrawn while it is being filled in. */
    public Form withQuery(Context context) {
        Map<String, String> all = new LinkedHashMap<>(values);
        if (context.header("HX-Request") != null) {
            all.putAll(typed(Maps.transformValues(context.queryParamMap(), given -> given.get(0))).values);
        }
        return of(all);
    }

    /** With another's values for the fields that it lacks, as on a page with several forms. */
    public Form orElse(Form other) {
        Map<String, String> all = new LinkedHashMap<>(other.values);
        all.putAll(values);
        return new Form(all, error, secrets);
    }

    /**
     * Each field that was left as it was shown takes its present value, so that a form that was open for long undoes
     * nothing. One that was changed both here and elsewhere is an error, once: sending it again replaces the other value.
     */
    Form over(Form present) {
        Map<String, String> shown = new HashMap<>(decode(value(SHOWN)));
        Map<String, String> merged = new LinkedHashMap<>(values);
        InvalidInput conflict = null;
        for (String name : values.keySet()) {
            String first = shown.get(name);
            String now = present.digest(name);
            if (first == null || first.equals(now)) {
                continue;
            }
            if (first.equals(digest(name))) {
                merged.put(name, present.value(name));
            } else if (!now.equals(digest(name))) {
                if (conflict != null) {
                    continue;
                }
                conflict = InvalidInput.about(
                        name,
                        "Someone changed this to {0} while this form was open, so nothing was saved. Save again to replace their value.",
                        Text.quote(String.join(", ", present.lines(name))));
            }
            shown.put(name, now);
        }
        merged.put(SHOWN, encode(shown));
        return new Form(merged, conflict, secrets);
    }

    public String shown() {
        return value(SHOWN);
    }

    boolean hasError() {
        return error != null;
    }

    public boolean hasErrorIn(Collection<String> names) {
        return names.stream().anyMatch(name -> error(name) != null);
    }

    /** All that was sent. */
    String content() {
        return Json.write(values);
    }

    /** A box that is not ticked is the same as none. */
    private String digest(String name) {
        return Randoms.digest(value(name).equals("false") ? "" : String.join("\n", lines(name)))
                .substring(0, 12);
    }

    private static String encode(Map<String, String> digests) {
        return Joiner.on(' ').withKeyValueSeparator('=').join(digests);
    }

    private static Map<String, String> decode(String digests) {
        return Splitter.on(' ')
                .splitToStream(digests)
                .filter(pair -> pair.contains("="))
                .collect(Collectors.toMap(
                        pair -> pair.substring(0, pair.indexOf('=')),
                        pair -> pair.substring(pair.indexOf('=') + 1),
                        (one, other) -> one));
    }

    public Form with(InvalidInput problem) {
        return new Form(values, problem, secrets);
    }

    /** With the secrets that were typed into an earlier showing of it, unless they have been typed anew or dropped. */
    Form keeping(TypedSecrets typed) {
        Map<String, String> all = new LinkedHashMap<>(values);
        startingWith(TypedSecrets.KEPT).forEach((name, carried) -> {
            if (value(name).isEmpty() && !isTicked(TypedSecrets.DROP + name)) {
                all.put(name, typed.open(name, carried));
            }
        });
        return new Form(all, error, typed);
    }

    /** What carries a secret that was typed through another showing of the form, in which its field is empty. */
    public @Nullable String encrypted(String name) {
        return secrets == null || value(name).isEmpty() ? null : secrets.seal(name, value(name));
    }

    public <T> T parse(String name, Function<String, T> parser) {
        try {
            return parser.apply(value(name));
        } catch (InvalidInput e) {
            throw new InvalidInput(name, e.phrase());
        }
    }

    public <T> @Nullable T parseIfGiven(String name, Function<String, T> parser) {
        return value(name).isBlank() ? null : parse(name, parser);
    }

    /** A field that holds a comma-separated list. */
    public List<String> words(String name) {
        return Splitter.on(',').trimResults().omitEmptyStrings().splitToList(value(name));
    }

    public List<String> lines(String name) {
        return value(name)
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .toList();
    }

    /** The names or ids that a picker of monitors holds. */
    public List<String> monitors(String name) {
        return lines(name).stream().map(MonitorNames::meantBy).toList();
    }

    /** Whether a field is as it was shown. A browser respells line breaks. */
    public boolean isUnchanged(String name, Form shown) {
        return lines(name).equals(shown.lines(name));
    }

    /** The rest of the names of the ticked boxes whose names have a prefix. */
    public Set<String> ticked(String prefix) {
        return Maps.filterValues(startingWith(prefix), "true"::equals).keySet();
    }

    /** The values of the fields whose names have a prefix, by the rest of the name. */
    public Map<String, String> startingWith(String prefix) {
        return values.entrySet().stream()
                .filter(field -> field.getKey().startsWith(prefix))
                .collect(Collectors.toMap(field -> field.getKey().substring(prefix.length()), Map.Entry::getValue));
    }

    /** The named fields that the form has, an empty one meaning "the default". */
    public Map<String, @Nullable Object> pick(String... names) {
        Map<String, @Nullable Object> picked = new LinkedHashMap<>();
        Arrays.stream(names)
                .filter(values::containsKey)
                .forEach(name -> picked.put(name, value(name).isBlank() ? null : value(name)));
        return picked;
    }
}

package com.vitrinaengine.web;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import com.vitrinaengine.core.Forbidden;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.monitors.MonitorNames;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Randoms;
import com.vitrinaengine.store.Vault;
import com.vitrinaengine.text.PageWording;
import com.vitrinaengine.text.Words;
import io.javalin.http.Context;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values of a form's fields, and the error to show with them, if any. */
public final class Form {
    public static final Form EMPTY = of(Map.of());
    private static final int MAX_KIB = 32;

    /** In a browser, a control hides the form's method of the same name, and scripts that call it fail. */
    private static final Set<String> DOM_METHODS = Set.of("contains", "matches", "when");

    private static final String ESCAPE = "field-";

    /** The hidden field that holds a digest of each value as it was first shown, to detect concurrent edits. */
    private static final String SHOWN = "shown";

    /** The fields that have a picker. Without scripts, a picker is a text area with one item a line. */
    private static final Set<String> PICKED =
            Set.of("tags", "except_tags", "add_tags", "remove_tags", "channels", "monitors");

    private final Map<String, String> values;
    private final @Nullable InvalidInput error;
    private final @Nullable TypedSecrets secrets;
    private final List<FieldGroup> groups;

    private Form(Map<String, String> values, @Nullable InvalidInput error, @Nullable TypedSecrets secrets) {
        this(values, error, secrets, List.of());
    }

    private Form(
            Map<String, String> values,
            @Nullable InvalidInput error,
            @Nullable TypedSecrets secrets,
            List<FieldGroup> groups) {
        this.groups = groups;
        this.values = values;
        this.error = error;
        this.secrets = secrets;
    }

    public static Form of(Map<String, String> values) {
        return new Form(values, null, null);
    }

    /** A form that is filled in with the stored values of the item being edited. */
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

    /** Writes the lists under these keys one item a line, since their items may contain commas. */
    public static Map<String, @Nullable Object> withLines(Map<String, @Nullable Object> document, String... keys) {
        for (String key : keys) {
            Object value = document.get(key);
            if (value instanceof List<?> items) {
                document.put(key, Joiner.on('\n').join(items));
            } else if (value instanceof Map<?, ?> named) {
                document.put(key, Joiner.on('\n').withKeyValueSeparator(": ").join(named));
            }
        }
        return document;
    }

    /** Reads a form under the small size limit for visitors who are not logged in. */
    public static Form read(Context context) {
        return typed(FormBody.read(context, MAX_KIB));
    }

    /** Reads a visitor's form whose typed secrets outlast an error. {@code owner} names the field that stands for a session. */
    public static Form readKeepingSecrets(Context context, Vault vault, String owner) {
        Form form = read(context);
        return form.withKeptSecrets(new TypedSecrets(vault, owner + " " + form.value(owner)));
    }

    /** Builds a form from its controls' names and values. A number and its unit become one value. */
    static Form typed(Map<String, String> controls) {
        Map<String, String> values = new LinkedHashMap<>();
        controls.forEach((control, value) -> {
            String name = control.startsWith(ESCAPE) ? control.substring(ESCAPE.length()) : control;
            String unit = controls.getOrDefault(Amount.UNIT + name, name.equals("interval") ? "m" : "");
            values.put(name, new Amount(value, unit).text());
        });
        return of(values);
    }

    static Forbidden outOfDate() {
        return new Forbidden(
                "This form is out of date, or came from another site. Go back, reload the page and try again.");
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

    /** The error message for a field. The name "" gives an error that belongs to no field of this form. */
    public @Nullable String error(String name) {
        Phrase problem = problem(name);
        return problem == null ? null : Words.t(problem);
    }

    /** The {@link #error} before it is put into words. */
    public @Nullable Phrase problem(String name) {
        return Stream.ofNullable(error)
                .flatMap(first -> first.all().stream())
                .filter(it -> name.equals(it.field() != null && has(it.field()) ? it.field() : ""))
                .map(it -> name.isEmpty() ? it.phrase() : PageWording.atField(it.phrase()))
                .findFirst()
                .orElse(null);
    }

    /** Whether the form has a field of this name. */
    public boolean has(String name) {
        return values.containsKey(name);
    }

    /** Adds the values typed so far, which htmx sends in the query when it redraws part of a form. */
    public Form withQuery(Context context) {
        Map<String, String> all = new LinkedHashMap<>(values);
        if (context.header("HX-Request") != null) {
            all.putAll(typed(Maps.transformValues(context.queryParamMap(), given -> given.get(0))).values);
        }
        return of(all);
    }

    /** Fills in the missing fields from another form, for a page with several forms of which one was sent. */
    public Form orElse(Form other) {
        Map<String, String> all = new LinkedHashMap<>(other.values);
        all.putAll(values);
        return new Form(all, error, secrets);
    }

    /** For the form of stored values: adds groups of fields that are merged as one. Call it last. */
    public Form withGroups(List<FieldGroup> together) {
        return new Form(values, error, secrets, together);
    }

    List<FieldGroup> groups() {
        return groups;
    }

    Set<String> names() {
        return values.keySet();
    }

    Map<String, String> shownDigests() {
        return decode(shown());
    }

    /** The outcome of a {@link FormMerge}. */
    Form merged(Map<String, String> taken, Map<String, String> shownDigests, @Nullable InvalidInput conflict) {
        Map<String, String> all = new LinkedHashMap<>(values);
        all.putAll(taken);
        all.put(SHOWN, encode(shownDigests));
        return new Form(all, conflict, secrets);
    }

    public String shown() {
        return value(SHOWN);
    }

    /** What {@link #shown} would be if the form had been rendered with the values that it has now. */
    String shownAsSent() {
        return encode(Maps.toMap(shownDigests().keySet(), this::digest));
    }

    Form withShown(String shown) {
        Map<String, String> all = new LinkedHashMap<>(values);
        all.put(SHOWN, shown);
        return new Form(all, error, secrets);
    }

    /** Whether a field still has the value that the server first put into it. */
    public boolean isAsShown(String name) {
        return digest(name).equals(shownDigests().get(name));
    }

    boolean hasError() {
        return error != null;
    }

    public boolean hasErrorIn(Collection<String> names) {
        return names.stream().anyMatch(name -> error(name) != null);
    }

    /** Every field and value as one text, to recognise a repeated submission. */
    String content() {
        return Json.write(values);
    }

    /** An unticked box has the digest of an absent field. */
    String digest(String name) {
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

    /** Restores the secrets typed before the form came back with an error, unless they were retyped or dropped. */
    Form withKeptSecrets(TypedSecrets typed) {
        Map<String, String> all = new LinkedHashMap<>(values);
        startingWith(TypedSecrets.KEPT).forEach((name, carried) -> {
            if (value(name).isEmpty() && !isTicked(TypedSecrets.DROP + name)) {
                all.put(name, typed.open(name, carried));
            }
        });
        return new Form(all, error, typed);
    }

    /** The typed secret, encrypted for a hidden field, since its own field is shown empty. Null if none was typed. */
    public @Nullable String encrypted(String name) {
        return secrets == null || value(name).isEmpty() ? null : secrets.seal(name, value(name));
    }

    /** Refuses a secret that was typed while the box that removes the stored secret is ticked. */
    public void requireNotBothTypedAndRemoved(String name, String removal) {
        if (isTicked(removal) && !value(name).isBlank()) {
            throw new InvalidInput(name, "You typed a new value and also ticked “Remove”. Do only one of the two.");
        }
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

    /** Whether a field is as it was shown. Line breaks are ignored, since browsers rewrite them. */
    public boolean isUnchanged(String name, Form shown) {
        return lines(name).equals(shown.lines(name));
    }

    /** The names of the ticked boxes that begin with a prefix, without that prefix. */
    public Set<String> ticked(String prefix) {
        return Maps.filterValues(startingWith(prefix), "true"::equals).keySet();
    }

    /** The values of the fields whose names begin with a prefix, keyed by the name without that prefix. */
    public Map<String, String> startingWith(String prefix) {
        return values.entrySet().stream()
                .filter(field -> field.getKey().startsWith(prefix))
                .collect(Collectors.toMap(field -> field.getKey().substring(prefix.length()), Map.Entry::getValue));
    }

    /** Those of the named fields that were sent. An empty field becomes null, which means "the default". */
    public Map<String, @Nullable Object> pick(String... names) {
        Map<String, @Nullable Object> picked = new LinkedHashMap<>();
        Arrays.stream(names)
                .filter(values::containsKey)
                .forEach(name -> picked.put(name, value(name).isBlank() ? null : value(name)));
        return picked;
    }
}

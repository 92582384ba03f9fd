package com.vitrinaengine.check;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.input.Setting;
import com.vitrinaengine.core.net.Endpoint;
import com.vitrinaengine.core.net.NoTarget;
import com.vitrinaengine.core.net.Target;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Every kind of check. They are listed in {@code META-INF/services/com.vitrinaengine.check.CheckKind}, so that this
 * package, which every kind imports, imports none of them.
 */
public final class CheckKinds {
    /** A URL without a scheme is of the first kind. */
    public static final List<CheckKind> ALL =
            ServiceLoader.load(CheckKind.class, CheckKind.class.getClassLoader()).stream()
                    .flatMap(listed -> listed.get().family().stream())
                    .toList();

    /** The ids of the kinds that a probe can run. */
    public static final List<String> FOR_PROBES =
            ALL.stream().filter(ActiveKind.class::isInstance).map(CheckKind::id).toList();

    /** The settings of all kinds by key, each as the first kind to have it describes it. */
    public static final Map<String, Setting> SETTINGS = ALL.stream()
            .flatMap(kind -> kind.settings().stream())
            .collect(ImmutableMap.toImmutableMap(Setting::key, it -> it, (first, other) -> first));

    private static final Map<String, CheckKind> BY_SCHEME = ALL.stream()
            .flatMap(kind -> kind.schemes().stream().map(scheme -> Map.entry(scheme, kind)))
            .collect(ImmutableMap.toImmutableMap(Map.Entry::getKey, Map.Entry::getValue));

    /** A word before a colon, unless a port follows: then it is a host. */
    private static final Pattern SCHEME =
            Pattern.compile("[\\p{Z}\\p{C}]*([a-zA-Z][a-zA-Z0-9+.-]*):(//|(?!\\d+([/?#]|\\s*$)))");

    private CheckKinds() {}

    /** Reads a monitor's URL as a person types it. */
    public static Target parse(String typed) {
        Matcher scheme = SCHEME.matcher(typed);
        CheckKind kind = scheme.lookingAt() ? BY_SCHEME.get(Ascii.toLowerCase(scheme.group(1))) : ALL.get(0);
        if (kind == null && !scheme.group(2).isEmpty()) {
            throw InvalidInput.of(
                    "{0} is not a scheme that Vitrina checks. It checks: {1}.",
                    Text.quote(scheme.group(1) + ":"), String.join(", ", BY_SCHEME.keySet()));
        }
        // A kind is given its URL from the scheme on, without the invisible characters that were passed over.
        return kind == null || kind.equals(ALL.get(0))
                ? ALL.get(0).parse(typed)
                : kind.parse(typed.substring(scheme.start(1)));
    }

    /** Reads a URL that is to replace another. Without a scheme, it keeps the other's kind: see {@link Endpoint#withName}. */
    public static Target parseInPlaceOf(Target before, String typed) {
        Matcher scheme = SCHEME.matcher(typed);
        boolean hasScheme = scheme.lookingAt()
                && (!scheme.group(2).isEmpty() || BY_SCHEME.containsKey(Ascii.toLowerCase(scheme.group(1))));
        return parse(!hasScheme && before instanceof Endpoint endpoint ? endpoint.withName(typed) : typed);
    }

    /** The target of a monitor of this type, if its kind has no URL. */
    public static Optional<Target> withoutUrl(String type) {
        return ALL.stream()
                .filter(kind -> kind.id().equals(type) && kind.addressFields().isEmpty())
                .<Target>map(kind -> new NoTarget(type))
                .findAny();
    }

    /** Reads a URL in normal form, as it was stored or sent to a probe. */
    public static Target restore(String normal) {
        String scheme = normal.substring(0, normal.indexOf(':'));
        return requireNonNull(BY_SCHEME.get(scheme)).restore(normal);
    }

    public static CheckKind of(Target target) {
        return requireNonNull(BY_SCHEME.get(target.scheme()));
    }
}

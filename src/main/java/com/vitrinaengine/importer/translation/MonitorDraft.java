package com.vitrinaengine.importer.translation;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Comparators;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.net.InetAddresses;
import com.google.common.primitives.Ints;
import com.vitrinaengine.check.CheckKinds;
import com.vitrinaengine.check.CheckSettings;
import com.vitrinaengine.core.Durations;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.check.StatusRanges;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.core.input.Setting;
import com.vitrinaengine.core.net.Target;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.monitors.PingUrls;
import com.vitrinaengine.monitors.spec.CheckSchedule;
import com.vitrinaengine.monitors.spec.MonitorDefaults;
import com.vitrinaengine.monitors.spec.MonitorSpec;
import com.vitrinaengine.store.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A monitor that is being translated, with the rules of translation that hold for every program. */
public final class MonitorDraft extends Draft {

    private static final Pattern SECRET_HEADER = Pattern.compile(
            "(?i)auth|cookie|key|token|secret|pass|session|sign|credential|jwt|bearer|access|csrf|xsrf");
    private static final Pattern HARMLESS_HEADER =
            Pattern.compile("(?i)user-agent|cache-control|pragma|connection|accept-encoding|content-type|dnt");

    /** Other programs store these settings for every type of check, even where they have no effect. */
    private static final List<String> DROPPED_IF_INAPPLICABLE = List.of("timeout", "verify_tls", "expect_status");

    private final Set<String> tags = new LinkedHashSet<>();
    private final SetMultimap<String, String> rules = LinkedHashMultimap.create();
    private @Nullable Target target;
    private @Nullable String hostHeader;
    private Duration interval = Duration.ofMinutes(1);
    private boolean followedRedirects;

    @Nullable
    String pingToken;

    @Nullable
    String uuid;

    /** Whether the other program also watched the expiry of the host's domain. */
    boolean watchesDomain;

    public static InvalidInput lacksType(String type) {
        return InvalidInput.of("Its type is {0}, for which Vitrina has no check.", Text.quote(type));
    }

    public static InvalidInput needsCredentials() {
        return new InvalidInput(
                "It needs credentials, and Vitrina never sends any. Admit Vitrina with the gate, or add it expecting status 401.");
    }

    public static InvalidInput needsBody() {
        return new InvalidInput("It sends a request body, and a check is a plain GET.");
    }

    /** The address without any user name and password, as a label for a monitor that has no name. */
    public static String withoutUser(String address) {
        return address.substring(address.lastIndexOf('@') + 1);
    }

    public void line(long number) {
        line = Ints.saturatedCast(number);
    }

    /** Call this after {@link #headers}, since a Host header changes the URL. */
    public void url(String typed) {
        Target parsed = CheckKinds.parse(typed);
        if (parsed instanceof WebUrl url) {
            url.secretParameter().ifPresent(name -> {
                throw InvalidInput.of(
                        "Its URL holds a credential in the parameter {0}, and Vitrina never sends any.",
                        Text.quote(name));
            });
            parsed = hostHeader == null ? url : withHost(url, hostHeader);
        }
        target = parsed;
        set("url", parsed.toString());
    }

    /** Call this only after the URL has been set. */
    public Target target() {
        return requireNonNull(target);
    }

    /** @param port empty for the scheme's usual one */
    public void endpoint(String scheme, String host, String port) {
        url(scheme + "://" + authority(host, port));
    }

    /** @param server with its port, if it has one; empty for this machine's resolver */
    public void dns(String server, String name, String type) {
        url("dns:" + (server.isEmpty() ? "" : "//" + authority(server, "") + "/") + name + "?type=" + type);
    }

    public static String authority(String host, String port) {
        return (host.contains(":") && InetAddresses.isInetAddress(host) ? "[" + host + "]" : host)
                + (port.isEmpty() ? "" : ":" + port);
    }

    /** @param token the end of the URL that the job calls; empty if it cannot be kept */
    public void heartbeat(String token) {
        target = CheckKinds.withoutUrl("heartbeat").orElseThrow();
        set("type", "heartbeat");
        if (PingUrls.TOKEN.matcher(token).matches()) {
            pingToken = token;
            losesChecks("Its job must now call Vitrina: change the host in its URL, and keep the rest.");
        } else {
            losesChecks("Its job must call a new URL, which the monitor's page gives.");
        }
    }

    /** For a heartbeat whose token is a ping key and a slug: the UUID by which a later import may name it. */
    public void uuid(String value) {
        uuid = value.isEmpty() ? null : value;
    }

    public void method(String method) {
        if (method.equalsIgnoreCase("HEAD")) {
            note("It is checked with GET instead of HEAD.");
        } else if (!method.isEmpty() && !method.equalsIgnoreCase("GET")) {
            throw InvalidInput.of("Its method is {0}, and a check is a plain GET.", Text.quote(method));
        }
    }

    public void headers(Item headers) {
        if (headers.keys().stream()
                .anyMatch(name -> SECRET_HEADER.matcher(name).find() || !name.matches("[\\w-]{1,60}"))) {
            throw needsCredentials();
        }
        List<String> dropped = new ArrayList<>();
        for (String name : headers.keys()) {
            boolean plain = headers.node(name) instanceof Node.Scalar && headers.has(name);
            if (name.equalsIgnoreCase("Host")) {
                host(headers.text(name));
            } else if (plain && name.matches("(?i)accept(-language)?")) {
                set(Fields.normalise(name), headers.text(name));
            } else {
                dropped.add(name);
            }
        }
        if (dropped.stream().anyMatch(name -> !HARMLESS_HEADER.matcher(name).matches())) {
            losesChecks("These headers are no longer sent, so the site may answer otherwise: {0}.", listed(dropped));
        } else if (!dropped.isEmpty()) {
            note("These headers are no longer sent: {0}.", listed(dropped));
        }
    }

    public void host(String name) {
        hostHeader = name;
    }

    /** Rounds up to whole minutes, so that no site is asked more often than before. */
    public void interval(Duration theirs) {
        interval = Duration.ofMinutes(
                Math.max(1, Math.min(CheckSchedule.MAX_INTERVAL_MINUTES, (theirs.toMillis() + 59_999) / 60_000)));
        setAdjusted("interval", theirs, interval);
    }

    public void timeout(Duration timeout) {
        Duration allowed =
                Comparators.min(CheckSettings.MAX_TIMEOUT, Comparators.max(CheckSettings.MIN_TIMEOUT, timeout));
        setAdjusted("timeout", timeout, allowed);
    }

    public static Duration seconds(double count) {
        return Duration.ofMillis(Math.round(count * 1000));
    }

    /**
     * Chooses the confirm_after that comes nearest to the other program's delay, at the interval that has been set.
     *
     * @param theirs the time from the first failed check to the alert
     */
    public void alertsAfter(Duration theirs) {
        long retries = Math.min(
                CheckSchedule.MAX_CONFIRM_AFTER - 1, Math.round((double) theirs.toMillis() / interval.toMillis()));
        set("confirm_after", retries + 1);
        Duration ours = interval.multipliedBy(retries);
        if (!ours.equals(theirs)) {
            note(
                    "From the first failed check to the alert took {0} there, and takes {1} here.",
                    Durations.format(theirs), Durations.format(ours));
        }
    }

    public void expectStatus(IntPredicate accepted) {
        StatusRanges ranges = StatusRanges.where(accepted)
                .orElseThrow(() -> new InvalidInput("No status meets all of its conditions."));
        set("expect_status", ranges.toString());
    }

    public void text(String text, boolean wanted) {
        rule(wanted ? "contains" : "not_contains", text);
    }

    /** @param pattern in RE2's syntax */
    public void pattern(String pattern, boolean wanted) {
        rule(wanted ? "matches" : "not_matches", pattern);
    }

    /** Adds a rule to one of the monitor's lists. A rule that Vitrina cannot take is noted and left out. */
    public void rule(String key, String value) {
        String normal;
        try {
            normal = requireNonNull(CheckKinds.SETTINGS.get(key)).parser().apply(value);
        } catch (InvalidInput e) {
            losesChecks("One of its rules cannot be written as {0}, and is not checked.", key);
            return;
        }
        if (rules.get(key).size() < Setting.MAX_TEXTS) {
            rules.put(key, normal);
            set(key, List.copyOf(rules.get(key)));
        } else {
            losesChecks("Only its first {0} text rules of each kind are checked.", Setting.MAX_TEXTS);
        }
    }

    /**
     * For programs that compare a member with a value as text, whatever its type.
     *
     * @param path like $.a[0].b
     */
    public void json(String path, String operator, String value) {
        boolean typed =
                value.matches("true|false|-?(0|[1-9]\\d{0,14})(\\.\\d{0,14}[1-9])?") || !operator.matches("[=!]=");
        rule("expect_json", path + " " + operator + " " + (typed ? value : Json.write(value)));
        if (typed && operator.matches("[=!]=")) {
            note(
                    "Its JSON rule now expects a number or a boolean. If the site gives that as a text, put it in quotes.");
        }
    }

    public void describe(String text) {
        if (!text.isBlank()) {
            boolean whole = text.length() <= MonitorSpec.MAX_NOTE;
            set("note", whole ? text : text.substring(0, text.offsetByCodePoints(MonitorSpec.MAX_NOTE, -2)) + "…");
            if (!whole) {
                note("Its description was cut to {0}.", Phrase.count(MonitorSpec.MAX_NOTE, "character"));
            }
        }
    }

    public void tag(String tag) {
        if (!tag.isBlank()) {
            tags.add(oneLine(tag));
        }
    }

    /** The other program judged the answer at the end of any redirects. */
    public void followedRedirects() {
        followedRedirects = true;
    }

    public void watchDomain() {
        watchesDomain = true;
    }

    /** @param name empty to name it after its URL */
    public MonitorSpec finish(String name, MonitorDefaults defaults) {
        Target url = target();
        set("name", name.isBlank() || ImportNote.hasUser(name) ? MonitorSpec.automaticName(url) : oneLine(name));
        tags.addAll(defaults.texts("tags"));
        set("tags", List.copyOf(tags));
        DROPPED_IF_INAPPLICABLE.stream()
                .filter(key -> !CheckKinds.of(url).has(key))
                .forEach(keys::remove);
        MonitorSpec spec = MonitorSpec.read(MonitorSpec.fields(Node.of(keys)), defaults);
        if (!followedRedirects || !(url instanceof WebUrl)) {
            return spec;
        }
        losesChecks(
                "Redirects are no longer followed. Any URL that redirects is listed on the Redirects page after its first check, and its page is not checked until you choose there what to watch.");
        // The other program followed redirects, so its rule never saw a 3xx. Here the rule would pass any redirect.
        return StatusRanges.parse(String.valueOf(spec.document().get("expect_status")))
                .withoutRedirects()
                .map(ranges -> spec.edit(Json.object("expect_status", ranges.toString())))
                .orElse(spec);
    }

    static String oneLine(String text) {
        String line = CharMatcher.javaIsoControl().replaceFrom(text, ' ').strip();
        return Text.clean(line, line.length() <= 200 ? 200 : line.codePointCount(0, 200) - 1);
    }

    /** An address with a Host header is that host's URL, dialled at the address. */
    private WebUrl withHost(WebUrl url, String header) {
        String host = WebUrl.parse(header).host();
        if (host.equals(url.host())) {
            return url;
        }
        if (url.literal() == null) {
            throw new InvalidInput("It sets the Host header, and Vitrina takes that from the URL.");
        }
        set("address", url.bareHost());
        return new WebUrl(url.secure(), host, url.port(), url.target());
    }

    private void setAdjusted(String key, Duration theirs, Duration ours) {
        set(key, ours);
        String from = Durations.format(theirs);
        String to = Durations.format(ours);
        if (ours.compareTo(theirs) > 0) {
            note("Its {0} was raised from {1} to {2}.", key, from, to);
        } else if (ours.compareTo(theirs) < 0) {
            note("Its {0} was lowered from {1} to {2}.", key, from, to);
        }
    }
}

package com.vitrinaengine.importer.gatus;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import com.vitrinaengine.core.Durations;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.importer.translation.MonitorDraft;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns an endpoint's conditions into rules. A note never quotes what a condition compares with. */
public final class GatusConditions {
    /** In the order in which Gatus looks for them. */
    private static final List<String> OPERATORS = List.of("==", "!=", "<=", ">=", ">", "<");

    private static final Pattern PLACEHOLDER = Pattern.compile(
            "(?i)\\[(STATUS|RESPONSE_TIME|IP|CONNECTED|BODY|CERTIFICATE_EXPIRATION|DOMAIN_EXPIRATION|DNS_RCODE|CONTEXT)]");
    private static final Pattern CALL = Pattern.compile("(?s)(any|pat)\\((.*)\\)");
    private static final Pattern KEYWORD = Pattern.compile("(?s)pat\\(\\*([^*?\\[\\\\]+)\\*\\)");
    private static final Pattern MEMBER =
            Pattern.compile("(?i)(has\\()?\\[BODY]((?:\\.[\\w@$-]+|\\[\\d{1,9}])+)(\\))?");
    private static final Pattern SECRET_MEMBER = Pattern.compile("(?i)token|secret|password|api_?key");

    private static final int MAX_CONDITIONS = 200;
    private static final int MAX_LENGTH = 1200;

    private final MonitorDraft draft;
    private final Duration timeout;
    private IntPredicate statuses = status -> true;

    private GatusConditions(MonitorDraft draft, Duration timeout) {
        this.draft = draft;
        this.timeout = timeout;
    }

    public static void read(List<String> conditions, Duration timeout, MonitorDraft draft) {
        if (conditions.size() > MAX_CONDITIONS || conditions.stream().anyMatch(it -> it.length() > MAX_LENGTH)) {
            throw InvalidInput.of(
                    "It may have {0} conditions at most, each of up to {1}.",
                    MAX_CONDITIONS, Phrase.count(MAX_LENGTH, "character"));
        }
        GatusConditions reader = new GatusConditions(draft, timeout);
        conditions.forEach(reader::condition);
        if (!conditions.isEmpty()) {
            draft.expectStatus(reader.statuses);
        }
    }

    private void condition(String text) {
        String operator = OPERATORS.stream()
                .filter(it -> text.contains(" " + it + " "))
                .findFirst()
                .orElseThrow(
                        () -> new InvalidInput("One of its conditions has no operator with a space on each side."));
        List<String> sides =
                Splitter.on(" " + operator + " ").trimResults().limit(2).splitToList(text);
        if (PLACEHOLDER.matcher(sides.get(0)).find()) {
            compare(sides.get(0), operator, sides.get(1));
        } else {
            String mirrored = operator.startsWith("<") ? operator.replace('<', '>') : operator.replace('>', '<');
            compare(sides.get(1), mirrored, sides.get(0));
        }
    }

    private void compare(String subject, String operator, String value) {
        boolean equality = operator.equals("==") || operator.equals("!=");
        Matcher keyword = KEYWORD.matcher(value);
        Matcher member = MEMBER.matcher(subject);
        String url = draft.target().toString();
        Long number = Longs.tryParse(value);
        String placeholder = PLACEHOLDER.matcher(value).find() ? "" : subject.toUpperCase(Locale.ROOT);
        if (placeholder.equals("[STATUS]")) {
            IntPredicate accepted = equality ? matcher(value) : ordering(operator, number);
            statuses = statuses.and(operator.equals("!=") ? accepted.negate() : accepted);
        } else if (placeholder.equals("[CONNECTED]") && equality) {
            if (Fields.flag(value) != operator.equals("==")) {
                throw new InvalidInput("It expects the connection to fail, and Vitrina has no such rule.");
            }
        } else if (placeholder.equals("[DNS_RCODE]") && operator.equals("==") && value.equals("NOERROR")) {
            draft.note("It is down when the name has no record of that type, too.");
        } else if (placeholder.equals("[BODY]")
                && url.startsWith("dns")
                && operator.equals("==")
                && url.matches(".*=(A|AAAA|CNAME|NS)")
                && !CALL.matcher(value).matches()) {
            draft.rule("expect_records", value);
        } else if (placeholder.contains("[BODY]") && !url.startsWith("http")) {
            unchecked(subject);
        } else if (!placeholder.isEmpty() && member.matches()) {
            member(member, operator, value);
        } else if (placeholder.equals("[BODY]") && equality && keyword.matches()) {
            draft.text(keyword.group(1), operator.equals("=="));
        } else if (placeholder.equals("[BODY]")
                && operator.equals("==")
                && !value.isEmpty()
                && !CALL.matcher(value).matches()) {
            draft.text(value, true);
            draft.note("Its body must now contain the text, not equal it.");
        } else if (placeholder.equals("[BODY]") && equality && value.matches("(?s)pat\\([^\\[\\\\]*\\)")) {
            draft.pattern(glob(value.substring(4, value.length() - 1)), operator.equals("=="));
        } else if (placeholder.equals("[DOMAIN_EXPIRATION]")) {
            draft.watchDomain();
        } else if (placeholder.equals("[RESPONSE_TIME]") && operator.startsWith("<")) {
            slow(number == null ? Durations.parse(value) : Duration.ofMillis(number));
        } else if (placeholder.equals("[CERTIFICATE_EXPIRATION]")) {
            draft.note(
                    "A certificate that is about to expire is now a warning, from 21 days before, and not an outage.");
        } else {
            unchecked(subject);
        }
    }

    private void member(Matcher member, String operator, String value) {
        String path = "$" + member.group(2);
        if (member.group(1) != null && (operator + " " + value).matches("== true|!= false")) {
            draft.rule("expect_json", path);
        } else if (member.group(1) != null
                || CALL.matcher(value).matches()
                || SECRET_MEMBER.matcher(path).find()) {
            unchecked(member.group());
        } else {
            draft.json(path, operator, value);
        }
    }

    private void unchecked(String subject) {
        draft.losesChecks(
                "Its condition on {0} is not checked.",
                PLACEHOLDER.matcher(subject).find() ? Text.quote(subject) : Phrase.of("no placeholder"));
    }

    /** The pattern for a glob, which Gatus matches against the whole body without the white space at its ends. */
    private static String glob(String glob) {
        String pattern = glob.codePoints()
                .mapToObj(Character::toString)
                .map(it -> it.equals("*") ? ".*" : it.equals("?") ? "." : com.google.re2j.Pattern.quote(it))
                .collect(Collectors.joining());
        return "(?s)" + ("^\\s*" + pattern + "\\s*$").replace("^\\s*.*", "").replace(".*\\s*$", "");
    }

    private void slow(Duration limit) {
        if (limit.compareTo(timeout) < 0) {
            draft.set("slow_after", limit);
            draft.note("An answer that takes over {0} now counts as slow, not as down.", Durations.format(limit));
        } else {
            draft.note("Its limit on the response time is left to its timeout.");
        }
    }

    private static IntPredicate matcher(String value) {
        Matcher call = CALL.matcher(value);
        if (call.matches() && call.group(1).equals("pat")) {
            if (!call.group(2).matches("[\\d*?]{1,6}")) {
                throw new InvalidInput("Its condition on the status cannot be read.");
            }
            Pattern glob = Pattern.compile(call.group(2).replace("?", ".").replace("*", ".*"));
            return status -> glob.matcher(String.valueOf(status)).matches();
        }
        Set<Integer> codes = Splitter.on(',')
                .trimResults()
                .splitToStream(call.matches() ? call.group(2) : value)
                .map(Ints::tryParse)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        return codes::contains;
    }

    private static IntPredicate ordering(String operator, @Nullable Long bound) {
        if (bound == null) {
            throw new InvalidInput("Its condition on the status cannot be read.");
        }
        return status -> status == bound ? operator.endsWith("=") : (status < bound) == operator.startsWith("<");
    }
}

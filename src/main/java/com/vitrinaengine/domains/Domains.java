package com.vitrinaengine.domains;

import com.google.common.collect.Comparators;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.Turns;
import com.vitrinaengine.core.check.Facts;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.core.net.Target;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.monitors.Monitor;
import com.vitrinaengine.monitors.SetAside;
import com.vitrinaengine.monitors.UnscheduledMonitors;
import com.vitrinaengine.net.Egress;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Dialect;
import com.vitrinaengine.store.Isolation;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Rows;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Runs the monitors of domains. A registry is asked once a day for a domain, however many monitors and servers there
 * are, and each monitor is judged by that answer every few minutes. Workspaces take turns at each registry.
 */
public final class Domains {
    private static final int BATCH = 500;
    private static final Duration LOOK_EVERY = Duration.ofMinutes(10);
    private static final Duration ASK_EVERY = Duration.ofDays(1);
    private static final Duration RETRY_AFTER = Duration.ofHours(1);

    /** If the server that asked is killed, another may ask after this. */
    private static final Duration LEASE = Duration.ofMinutes(5);

    /** Each workspace's first domain in line for each suffix, among those that some monitor is waiting for. */
    private static final String FIRST_IN_LINE = """
            SELECT url, workspace FROM (
              SELECT r.url, m.workspace, r.next_at,
                ROW_NUMBER() OVER (PARTITION BY m.workspace, r.suffix ORDER BY r.state IS NOT NULL, r.next_at, r.url) AS place
              FROM registrations r JOIN unscheduled_monitors u ON u.url = r.url JOIN monitors m ON m.serial = u.monitor
              WHERE (r.next_at <= ? OR r.next_at > ?) AND u.due_at IS NOT NULL
            ) line WHERE place = 1 ORDER BY next_at""";

    private final Database database;
    private final Egress egress;
    private final Rdap rdap;
    private final Predicate<Target> refused;
    private final Runnable answered;
    private final Runnable alertsQueued;
    private final Time time;
    private final Queue<Asked> replies = new ConcurrentLinkedQueue<>();
    private final AtomicInteger underWay = new AtomicInteger();

    private final Turns<Line> turns = new Turns<>();

    private record Waiting(String url, long workspace) {}

    /** One workspace's domains at one registry. */
    private record Line(@Nullable String server, long workspace) {}

    private record Question(DomainName domain, @Nullable String server, Duration timeout) {}

    private record Asked(Question question, Rdap.Reply reply) {}

    private record Row(Registration registration, Instant nextAt) {}

    /**
     * @param refused whether a robots.txt that is already known stops all checks of a host
     * @param answered called when {@link #work} has something to store
     */
    public Domains(
            Database database,
            Egress egress,
            Predicate<Target> refused,
            Runnable answered,
            Runnable alertsQueued,
            Time time) {
        this.database = database;
        this.egress = egress;
        this.answered = answered;
        this.alertsQueued = alertsQueued;
        this.time = time;
        rdap = new Rdap(egress);
        this.refused = refused;
    }

    /** Never waits for the network. Returns whether there may be more to do at once. */
    public boolean work() {
        for (Asked asked = replies.peek(); asked != null; asked = replies.peek()) {
            Isolation.each(
                    List.of(asked),
                    this::store,
                    (it, cause) -> database.update(handle ->
                            markFailed(handle, it.question().domain().target().toString(), cause)));
            replies.remove();
        }
        if (!database.read(handle -> UnscheduledMonitors.anyChecked(handle, DomainCheck.ID))) {
            return false;
        }
        boolean more = judgeDue();
        askNext();
        return more;
    }

    /** Whether no request to a registry, or for their list, is under way. */
    public boolean idle() {
        return underWay.get() == 0;
    }

    /** Forgets the domains that no monitor names any more, once they could be asked about again anyway. */
    public void tidy() {
        database.update(handle -> handle.execute(
                "DELETE FROM registrations WHERE next_at < ? AND NOT EXISTS (SELECT 1 FROM unscheduled_monitors WHERE url = registrations.url)",
                time.now().toEpochMilli()));
    }

    private boolean judgeDue() {
        Function<Handle, List<UnscheduledMonitors.Entry>> due =
                handle -> UnscheduledMonitors.due(handle, DomainCheck.ID, now(), BATCH);
        return judgeEach(due, false) == BATCH;
    }

    /**
     * Judges the monitors that a query finds, and returns how many it found. One that cannot be judged is set aside.
     *
     * @param query run again in each transaction, since a monitor may have been changed meanwhile
     */
    @CanIgnoreReturnValue
    private int judgeEach(Function<Handle, List<UnscheduledMonitors.Entry>> query, boolean news) {
        List<Long> serials =
                database.read(query).stream().map(it -> it.monitor().serial()).toList();
        if (serials.isEmpty()) {
            return 0;
        }
        BiFunction<Handle, Set<Long>, List<UnscheduledMonitors.Entry>> among =
                (handle, some) -> query.apply(handle).stream()
                        .filter(it -> some.contains(it.monitor().serial()))
                        .toList();
        Isolation.inBatches(
                serials,
                batch -> database.update(handle -> judge(
                        handle,
                        UnscheduledMonitors.withoutDamaged(handle, among.apply(handle, Set.copyOf(batch)), now()),
                        news,
                        now())),
                (serial, cause) -> database.update(handle -> SetAside.afterFailure(handle, serial, cause, now())));
        alertsQueued.run();
        return serials.size();
    }

    private void askNext() {
        if (database.read(this::firstInLine).isEmpty()) {
            return;
        }
        CompletableFuture<Rdap.Registries> list = rdap.registries();
        if (!list.isDone()) {
            whenAnswered(list);
            return;
        }
        Rdap.Registries registries = list.join();
        for (Question question : database.write(handle -> claim(handle, registries))) {
            whenAnswered(rdap.ask(registries, question.domain(), question.timeout())
                    .thenAccept(reply -> replies.add(new Asked(question, reply))));
        }
    }

    private void whenAnswered(CompletableFuture<?> request) {
        underWay.incrementAndGet();
        var unused = request.whenComplete((answer, error) -> {
            underWay.decrementAndGet();
            answered.run();
        });
    }

    private List<Waiting> firstInLine(Handle handle) {
        return handle.select(
                        FIRST_IN_LINE,
                        now().toEpochMilli(),
                        now().plus(ASK_EVERY.multipliedBy(2)).toEpochMilli())
                .map((row, context) -> new Waiting(row.getString("url"), row.getLong("workspace")))
                .list();
    }

    private List<Question> claim(Handle handle, Rdap.Registries registries) {
        Map<Waiting, Line> lines = new LinkedHashMap<>();
        Isolation.each(
                firstInLine(handle),
                it -> lines.put(
                        it,
                        new Line(
                                registries
                                        .serverOf(DomainName.ofUrl(it.url()))
                                        .map(WebUrl::authority)
                                        .orElse(null),
                                it.workspace())),
                (it, cause) -> markFailed(handle, it.url(), cause));
        List<Question> questions = new ArrayList<>();
        Set<String> claimed = new HashSet<>();
        Isolation.each(
                turns.inOrder(List.copyOf(lines.entrySet()), Map.Entry::getValue),
                waiting -> {
                    String url = waiting.getKey().url();
                    String server = waiting.getValue().server();
                    DomainName domain = DomainName.ofUrl(url);
                    if (refusal(domain.target()) != null) {
                        postpone(handle, url, LEASE);
                    } else if (!claimed.contains(url) && (server == null || takeTurn(handle, server, now()))) {
                        claimed.add(url);
                        turns.served(waiting.getValue());
                        postpone(handle, url, LEASE);
                        Duration timeout = UnscheduledMonitors.byUrl(handle, url).stream()
                                .map(it -> it.monitor().spec().check().timeout())
                                .max(Comparator.naturalOrder())
                                .orElseThrow();
                        questions.add(new Question(domain, server, timeout));
                    }
                },
                (waiting, cause) -> markFailed(handle, waiting.getKey().url(), cause));
        return questions;
    }

    private void postpone(Handle handle, String url, Duration wait) {
        handle.execute(
                "UPDATE registrations SET next_at = ? WHERE url = ?",
                now().plus(wait).toEpochMilli(),
                url);
    }

    /** Takes a domain that cannot be asked about out of the line for a while. Its monitors are unknown from their next look. */
    private void markFailed(Handle handle, String url, Throwable cause) {
        save(handle, url, new Registration(null, Rdap.internalFailure(cause)), now().plus(RETRY_AFTER));
    }

    private static void save(Handle handle, String url, Registration registration, Instant nextAt) {
        handle.execute(
                "UPDATE registrations SET state = ?, next_at = ? WHERE url = ?",
                Json.STORED.writeValueAsString(registration),
                nextAt.toEpochMilli(),
                url);
    }

    /** A turn that is further away than any gap or pause was set before the clock stepped back, and is not waited for. */
    private static boolean takeTurn(Handle handle, String server, Instant now) {
        return handle.execute(
                        """
                        INSERT INTO registries (host, not_before, paused) VALUES (?, ?, FALSE)
                        ON CONFLICT (host) DO UPDATE SET not_before = excluded.not_before, paused = FALSE
                        WHERE registries.not_before <= ? OR registries.not_before > ? OR (NOT registries.paused AND registries.not_before > ?)""",
                        server,
                        now.plus(Rdap.GAP).toEpochMilli(),
                        now.toEpochMilli(),
                        now.plus(ASK_EVERY.multipliedBy(2)).toEpochMilli(),
                        now.plus(Duration.ofMinutes(1)).toEpochMilli())
                > 0;
    }

    private void store(Asked asked) {
        String url = asked.question().domain().target().toString();
        Rdap.Reply reply = asked.reply();
        database.update(handle -> {
            Instant now = now();
            Duration pause = reply.pause();
            if (pause != null) {
                handle.execute(
                        "UPDATE registries SET not_before = ?, paused = TRUE WHERE host = ?",
                        now.plus(Comparators.max(pause, Rdap.GAP)).toEpochMilli(),
                        asked.question().server());
            }
            Registration before = rows(handle, List.of(url))
                    .getOrDefault(url, new Row(Registration.UNASKED, now))
                    .registration();
            Duration wait = reply.answer() != null
                    ? ASK_EVERY
                    : pause == null
                            ? RETRY_AFTER
                            : before.failure() == null ? pause : Comparators.max(pause, Duration.ofMinutes(1));
            save(handle, url, before.after(reply), now.plus(wait));
        });
        judgeEach(handle -> UnscheduledMonitors.byUrl(handle, url), true);
    }

    private void judge(Handle handle, List<UnscheduledMonitors.Entry> entries, boolean news, Instant now) {
        List<String> urls =
                Lists.transform(entries, it -> it.monitor().spec().url().toString());
        // A new domain is due from yesterday, so that a step back of the clock does not put its first question off.
        Rows.write(
                handle,
                "INSERT INTO registrations (url, suffix, next_at) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                urls,
                url -> Rows.of(
                        url,
                        DomainName.ofUrl(url).suffix(),
                        now.minus(ASK_EVERY).toEpochMilli()));
        Map<String, Row> rows = rows(handle, urls);
        List<UnscheduledMonitors.Report> reports = new ArrayList<>();
        for (UnscheduledMonitors.Entry entry : entries) {
            String url = entry.monitor().spec().url().toString();
            Row row = rows.getOrDefault(url, new Row(Registration.UNASKED, now));
            Fault stopped = refusal(entry.monitor().spec().url());
            Instant dueAt = now.plus(LOOK_EVERY);
            if (stopped != null) {
                // So that the list of registries is not fetched for it either.
                handle.execute(
                        "UPDATE registrations SET next_at = ? WHERE url = ?",
                        Comparators.max(row.nextAt(), dueAt.plus(LEASE)).toEpochMilli(),
                        url);
                reports.add(new UnscheduledMonitors.Report(
                        entry.monitor(),
                        look(stopped.reason(), stopped.message(), Facts.NONE),
                        false,
                        dueAt,
                        null,
                        null));
            } else {
                reports.add(report(entry, row, news, now));
            }
        }
        UnscheduledMonitors.record(handle, reports, now);
    }

    private @Nullable Fault refusal(Target target) {
        return egress.isOptedOut(target) ? Fault.OPTED_OUT : refused.test(target) ? Fault.HOST_DISALLOWED : null;
    }

    private static UnscheduledMonitors.Report report(
            UnscheduledMonitors.Entry entry, Row row, boolean news, Instant now) {
        Monitor monitor = entry.monitor();
        Instant dueAt = now.plus(LOOK_EVERY);
        // What was said long before a monitor was resumed is not held against it.
        Registration known =
                row.nextAt().plus(ASK_EVERY).isBefore(entry.since()) ? Registration.UNASKED : row.registration();
        if (known.equals(Registration.UNASKED) && now.isBefore(entry.since().plus(ASK_EVERY))) {
            return new UnscheduledMonitors.Report(
                    monitor,
                    UnscheduledMonitors.Look.pending(Phrase.of("It is waiting for its turn at the registry.")),
                    false,
                    dueAt,
                    null,
                    null);
        }
        // An answer must not stand for ever while the registry keeps asking for pauses.
        if (known.equals(Registration.UNASKED)
                || now.isAfter(Comparators.max(row.nextAt(), entry.since()).plus(ASK_EVERY))) {
            known = known.after(Rdap.Reply.failed(Phrase.of("Its turn at the registry is more than a day late.")));
        }
        Registration.Judgement judged = known.judge(
                DomainName.ofUrl(monitor.spec().url().toString()),
                DomainCheck.expiresOn(monitor.spec().check()),
                now);
        return new UnscheduledMonitors.Report(
                monitor,
                look(judged.reason(), judged.message(), judged.facts()),
                news,
                dueAt,
                row.nextAt(),
                judged.unknownOkUntil());
    }

    private static UnscheduledMonitors.Look look(@Nullable Reason reason, Phrase message, Facts facts) {
        return UnscheduledMonitors.Look.of(reason, message, facts, Timings.NOTHING_SENT);
    }

    private static Map<String, Row> rows(Handle handle, List<String> urls) {
        return ImmutableMap.copyOf(handle.select(
                        "SELECT * FROM registrations WHERE url "
                                + Dialect.of(handle).inTexts(),
                        Json.write(urls))
                .map((row, context) -> Map.entry(
                        row.getString("url"),
                        new Row(Registration.decode(row.getString("state")), Columns.instant(row, "next_at"))))
                .list());
    }

    private Instant now() {
        return time.now().truncatedTo(ChronoUnit.MILLIS);
    }
}

package com.vitrinaengine.domains;

import com.google.common.collect.Comparators;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.Turns;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.domains.DomainTables.DueDomain;
import com.vitrinaengine.passive.PassiveService;
import com.vitrinaengine.results.PassiveMonitors;
import com.vitrinaengine.scheduling.Scheduler;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Isolation;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Asks the registries, and stores their replies. A domain is looked up once a day and on request, however many monitors
 * and servers there are. Workspaces take turns at each registry. Nothing here waits for the network.
 */
final class RegistryQueue {
    private final Database database;
    private final Rdap rdap;
    private final Scheduler scheduler;
    private final Runnable replyArrived;
    private final Time time;
    private final Queue<UnstoredReply> replies = new ConcurrentLinkedQueue<>();
    private final AtomicInteger underWay = new AtomicInteger();
    private final Turns<WorkspaceAtRegistry> turns = new Turns<>();

    /** @param server null if the domain's suffix has no RDAP server */
    private record WorkspaceAtRegistry(@Nullable String server, long workspace) {}

    private record ClaimedLookup(String url, @Nullable String server, Duration timeout) {}

    private record UnstoredReply(ClaimedLookup lookup, Rdap.Reply reply) {}

    RegistryQueue(PassiveService.Context context, Runnable replyArrived) {
        database = context.database();
        rdap = new Rdap(context.egress());
        scheduler = context.scheduler();
        time = context.time();
        this.replyArrived = replyArrived;
    }

    /** Whether no request to a registry, or for the list of registries, is under way. */
    boolean idle() {
        return underWay.get() == 0;
    }

    /** @param afterStoring is given the URL of each domain whose reply has been stored */
    void storeReplies(Consumer<String> afterStoring) {
        for (UnstoredReply next = replies.peek(); next != null; next = replies.peek()) {
            Isolation.each(
                    List.of(next),
                    it -> {
                        database.update(handle -> store(new DomainTables(handle), it.lookup(), it.reply()));
                        afterStoring.accept(it.lookup().url());
                    },
                    (it, cause) -> database.update(handle ->
                            markFailed(new DomainTables(handle), it.lookup().url(), cause)));
            replies.remove();
        }
    }

    void forgetUnused() {
        database.update(handle -> new DomainTables(handle).deleteUnused(time.now()));
    }

    /** Begins the lookups whose turn it is. */
    void askNext() {
        if (database.read(handle -> new DomainTables(handle).firstInLine(time.nowAsStored()))
                .isEmpty()) {
            return;
        }
        CompletableFuture<Rdap.Registries> list = rdap.registries();
        if (!list.isDone()) {
            track(list);
            return;
        }
        Rdap.Registries registries = list.join();
        for (ClaimedLookup lookup : database.write(handle -> claim(new DomainTables(handle), registries))) {
            track(rdap.ask(registries, DomainName.ofUrl(lookup.url()), lookup.timeout())
                    .thenAccept(reply -> replies.add(new UnstoredReply(lookup, reply))));
        }
    }

    private void track(CompletableFuture<?> request) {
        underWay.incrementAndGet();
        var unused = request.whenComplete((answer, error) -> {
            underWay.decrementAndGet();
            replyArrived.run();
        });
    }

    private List<ClaimedLookup> claim(DomainTables tables, Rdap.Registries registries) {
        Map<DueDomain, WorkspaceAtRegistry> due = new LinkedHashMap<>();
        Isolation.each(
                tables.firstInLine(time.nowAsStored()),
                domain -> {
                    Optional<WebUrl> server = registries.serverOf(DomainName.ofUrl(domain.url()));
                    due.put(
                            domain,
                            new WorkspaceAtRegistry(
                                    server.map(WebUrl::authority).orElse(null), domain.workspace()));
                },
                (domain, cause) -> markFailed(tables, domain.url(), cause));
        Map<String, ClaimedLookup> claimed = new LinkedHashMap<>();
        Isolation.each(
                turns.inOrder(List.copyOf(due.entrySet()), Map.Entry::getValue),
                next -> {
                    String url = next.getKey().url();
                    String server = next.getValue().server();
                    Instant now = time.nowAsStored();
                    if (scheduler.refusal(DomainName.ofUrl(url).target()) != null) {
                        tables.postpone(url, now.plus(DomainLookup.LEASE));
                    } else if (!claimed.containsKey(url) && (server == null || tables.takeTurn(server, now))) {
                        turns.served(next.getValue());
                        tables.beginLookup(url, server, now);
                        Duration timeout = PassiveMonitors.byUrl(tables.handle(), url).stream()
                                .map(it -> it.monitor().spec().check().timeout())
                                .max(Comparator.naturalOrder())
                                .orElseThrow();
                        claimed.put(url, new ClaimedLookup(url, server, timeout));
                    }
                },
                (next, cause) -> markFailed(tables, next.getKey().url(), cause));
        return List.copyOf(claimed.values());
    }

    private void store(DomainTables tables, ClaimedLookup lookup, Rdap.Reply reply) {
        Instant now = time.nowAsStored();
        if (reply.pause() != null) {
            tables.pause(lookup.server(), now.plus(Comparators.max(reply.pause(), Rdap.GAP)));
        }
        tables.save(lookup.url(), tables.get(lookup.url(), now).after(reply, now));
    }

    /** Takes a domain whose lookup threw out of the line for a while. Its monitors become unknown at their next evaluation. */
    private void markFailed(DomainTables tables, String url, Throwable cause) {
        Instant now = time.nowAsStored();
        DomainLookup failed = tables.get(url, now).after(Rdap.Reply.failed(Rdap.internalFailure(cause)), now);
        tables.save(url, failed);
        new WatchedDomains(tables.handle()).endRequests(url);
    }
}

package com.vitrinaengine.domains;

import com.vitrinaengine.check.Checker;
import com.vitrinaengine.check.Job;
import com.vitrinaengine.core.check.Evaluation;
import com.vitrinaengine.core.check.HostAddresses;
import com.vitrinaengine.core.check.Observation;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.net.Egress;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Looks up the domains of one {@code vitrina check}. They share the list of registries, and take turns at each registry. */
final class CommandLineLookup implements Checker {
    private final Map<String, CompletableFuture<Rdap.Reply>> latestByServer = new ConcurrentHashMap<>();
    private @Nullable CompletableFuture<Rdap.Registries> sharedRegistries;

    @Override
    public synchronized CompletableFuture<Optional<Observation>> run(Job job, Egress egress) {
        DomainName domain = DomainName.ofUrl(job.target().toString());
        Rdap rdap = new Rdap(egress);
        if (sharedRegistries == null) {
            sharedRegistries = rdap.registries();
        }
        return sharedRegistries
                .thenCompose(registries -> {
                    Supplier<CompletableFuture<Rdap.Reply>> ask =
                            () -> rdap.ask(registries, domain, job.request().timeout());
                    return registries
                            .serverOf(domain)
                            .map(server -> latestByServer.compute(
                                    server.host(),
                                    (host, previous) -> previous == null ? ask.get() : after(previous, ask)))
                            .orElseGet(ask);
                })
                .thenApply(reply -> Optional.of(observe(job, domain, Registration.UNASKED.after(reply), egress.now())));
    }

    /** A registry that has asked for a pause is asked nothing more. */
    private static CompletableFuture<Rdap.Reply> after(
            CompletableFuture<Rdap.Reply> previous, Supplier<CompletableFuture<Rdap.Reply>> ask) {
        Executor later = CompletableFuture.delayedExecutor(Rdap.GAP.toMillis(), TimeUnit.MILLISECONDS);
        return previous.thenComposeAsync(reply -> reply.pause() != null ? previous : ask.get(), later);
    }

    private static Observation observe(Job job, DomainName domain, Registration registration, Instant now) {
        List<Evaluation> evaluations = job.twins().stream()
                .map(twin -> new DomainVerdicts(domain, DomainCheck.expiresOn(twin), ZoneId.systemDefault(), now)
                        .judge(registration))
                .map(it -> new Evaluation(it.reason(), it.message(), null, null, null, it.facts()))
                .toList();
        return new Observation(now, null, HostAddresses.UNKNOWN, Timings.NOTHING_SENT, null, null, evaluations, null);
    }
}

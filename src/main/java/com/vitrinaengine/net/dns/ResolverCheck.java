package com.vitrinaengine.net.dns;

import com.google.common.collect.Lists;
import io.netty.handler.codec.dns.DnsRecordType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/**
 * Tells a dead resolver from a dead zone, by asking it for names that do not exist and that no cache can hold. One name is under .arpa, and the others are in intranet zones that resolved lately, for a resolver with no way to the Internet.
 * The answer "no such name" shows that the resolver works.
 */
public final class ResolverCheck {
    private static final long LIMIT_SECONDS = 4;

    private final Resolver resolver;
    private CompletableFuture<Boolean> latest = CompletableFuture.completedFuture(true);

    public ResolverCheck(Resolver resolver) {
        this.resolver = resolver;
    }

    /** Called and completed on the loop's thread. Lookups that fail together share one check. */
    CompletableFuture<Boolean> works() {
        if (latest.isDone()) {
            latest = ask();
        }
        return latest;
    }

    private CompletableFuture<Boolean> ask() {
        CompletableFuture<Boolean> works = new CompletableFuture<>();
        String label = "vitrina-resolver-check-"
                + Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), 36);
        List<String> zones =
                Lists.asList("arpa", resolver.names().intranetZones().toArray(String[]::new));
        Set<String> unanswered = new HashSet<>(zones);
        for (String zone : zones) {
            resolver.ask(label + "." + zone, DnsRecordType.A, works::isDone, reply -> {
                unanswered.remove(zone);
                if (!reply.failed() || unanswered.isEmpty()) {
                    works.complete(!reply.failed());
                }
            });
        }
        var unused = resolver.loop().schedule(() -> works.complete(false), LIMIT_SECONDS, TimeUnit.SECONDS);
        return works;
    }
}

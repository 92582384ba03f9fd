package com.vitrinaengine.domains;

import com.vitrinaengine.check.CheckKind;
import com.vitrinaengine.check.CheckSettings;
import com.vitrinaengine.check.Job;
import com.vitrinaengine.core.check.Evaluation;
import com.vitrinaengine.core.check.HostAddresses;
import com.vitrinaengine.core.check.Observation;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.core.input.Days;
import com.vitrinaengine.core.input.Setting;
import com.vitrinaengine.core.net.Target;
import com.vitrinaengine.net.Egress;
import java.time.Instant;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The kind's settings, and {@code vitrina check domain:}. A server's monitors are run by {@link Domains}. */
public final class DomainCheck extends CheckKind {
    static final String ID = "domain";

    private static final Setting EXPIRES_ON = Setting.text(
            "expires_on",
            "Expires on",
            "Like 2027-03-01. It is used only where the registry gives no date, as for .de, .eu and .nl.",
            DomainCheck::parseDay);

    /** Lets the URLs of one command share the list of registries, and take turns at each. */
    private final Map<Egress, Turns> commands = new WeakHashMap<>();

    private record Turns(
            CompletableFuture<Rdap.Registries> registries, Map<String, CompletableFuture<Rdap.Reply>> last) {}

    public DomainCheck() {
        super(
                ID,
                new Description(
                        "Domain",
                        "That its registration does not lapse. The registry is asked once a day.",
                        "example.com"),
                List.of(ID),
                CheckSettings.TIMEOUT,
                EXPIRES_ON);
    }

    static @Nullable LocalDate expiresOn(CheckSettings settings) {
        String text = settings.text(EXPIRES_ON);
        return text == null ? null : LocalDate.parse(text);
    }

    @Override
    public boolean isScheduled() {
        return false;
    }

    @Override
    public int standardMinutes() {
        return 24 * 60;
    }

    @Override
    public List<AddressField> addressFields() {
        return List.of(new AddressField("url", "Domain", List.of()));
    }

    @Override
    public String url(UnaryOperator<String> typed) {
        return ID + ":" + typed.apply("url").replaceFirst("(?i)^domain:", "");
    }

    @Override
    protected Target parse(String typed) {
        return DomainName.parse(typed).target();
    }

    @Override
    protected Target restore(String normal) {
        return DomainName.ofUrl(normal).target();
    }

    @Override
    protected synchronized CompletableFuture<Optional<Observation>> run(Job job, Egress egress) {
        DomainName domain = DomainName.ofUrl(job.target().toString());
        Rdap rdap = new Rdap(egress);
        Turns turns = commands.computeIfAbsent(egress, key -> new Turns(rdap.registries(), new ConcurrentHashMap<>()));
        return turns.registries()
                .thenCompose(registries -> {
                    Supplier<CompletableFuture<Rdap.Reply>> ask =
                            () -> rdap.ask(registries, domain, job.request().timeout());
                    return registries
                            .serverOf(domain)
                            .map(server -> turns.last()
                                    .compute(
                                            server.host(),
                                            (host, before) -> before == null ? ask.get() : after(before, ask)))
                            .orElseGet(ask);
                })
                .thenApply(reply -> Optional.of(observe(job, domain, Registration.UNASKED.after(reply), egress.now())));
    }

    /** A registry that has asked for a pause is asked nothing more. */
    private static CompletableFuture<Rdap.Reply> after(
            CompletableFuture<Rdap.Reply> before, Supplier<CompletableFuture<Rdap.Reply>> ask) {
        Executor later = CompletableFuture.delayedExecutor(Rdap.GAP.toMillis(), TimeUnit.MILLISECONDS);
        return before.thenComposeAsync(reply -> reply.pause() != null ? before : ask.get(), later);
    }

    private static Observation observe(Job job, DomainName domain, Registration registration, Instant now) {
        List<Evaluation> evaluations = job.twins().stream()
                .map(twin -> registration.judge(domain, expiresOn(twin), now))
                .map(it -> new Evaluation(it.reason(), it.message(), null, null, null, it.facts()))
                .toList();
        return new Observation(now, null, HostAddresses.UNKNOWN, Timings.NOTHING_SENT, null, null, evaluations, null);
    }

    private static String parseDay(String typed) {
        return Days.parse(typed, EnumSet.allOf(Days.Order.class)).toString();
    }
}

package com.vitrinaengine.net;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import com.sun.management.UnixOperatingSystemMXBean;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.net.AddressPolicy;
import com.vitrinaengine.core.net.Target;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.identity.RequestSigner;
import com.vitrinaengine.net.connect.DialogueCall;
import com.vitrinaengine.net.connect.Overload;
import com.vitrinaengine.net.connect.ReachableFamilies;
import com.vitrinaengine.net.dns.NameService;
import com.vitrinaengine.net.dns.QueryCall;
import com.vitrinaengine.net.exchange.Dialogue;
import com.vitrinaengine.net.exchange.Exchange;
import com.vitrinaengine.net.exchange.Faults;
import com.vitrinaengine.net.exchange.OptOutList;
import com.vitrinaengine.net.exchange.Request;
import com.vitrinaengine.net.http.BodyReader;
import com.vitrinaengine.net.http.HttpCall;
import com.vitrinaengine.net.icmp.EchoCall;
import com.vitrinaengine.net.icmp.EchoSockets;
import com.vitrinaengine.net.smtp.Mail;
import com.vitrinaengine.net.smtp.MailServer;
import com.vitrinaengine.net.smtp.Mailer;
import com.vitrinaengine.net.tls.SystemRoots;
import com.vitrinaengine.net.tls.Tls;
import com.vitrinaengine.net.tls.Trust;
import com.vitrinaengine.store.TemporaryDirectory;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Makes requests. Safe to call from any thread; results arrive on a network thread, which must not be blocked. */
public final class Egress implements AutoCloseable {
    private static final int REQUESTS_PER_TURN = 8;
    private static final long TURNS_RESTART_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    private final EventLoopGroup group;
    private final List<EgressLoop> egressLoops = new ArrayList<>();
    private final AtomicInteger turn = new AtomicInteger();
    private volatile long turnsBegan = System.nanoTime();
    private final Shared shared;
    private final RelayedOptOuts optOuts;
    private final NameService names;
    private final WebUrl rdapBootstrap;
    private final int socketLimit = socketLimit();
    private final Supplier<Mailer> mailer;
    private final EchoSockets echoSockets = new EchoSockets();

    /**
     * @param extraRoots trusted beside the system's
     * @param nativeTls whether to use BoringSSL where it loads
     * @param rdapBootstrap the list of the registries' RDAP servers
     */
    public record Settings(
            List<X509Certificate> extraRoots,
            @Nullable InetSocketAddress dnsServer,
            boolean nativeTls,
            WebUrl rdapBootstrap) {
        public Settings(List<X509Certificate> extraRoots, @Nullable InetSocketAddress dnsServer, boolean nativeTls) {
            this(extraRoots, dnsServer, nativeTls, WebUrl.ofNormal("https://data.iana.org/rdap/dns.json"));
        }

        public Settings withRdapBootstrap(WebUrl other) {
            return new Settings(extraRoots, dnsServer, nativeTls, other);
        }
    }

    public record Shared(
            @Nullable RequestSigner signer,
            OptOutList optedOut,
            Supplier<Tls> tls,
            Trust trust,
            Semaphore sockets,
            Overload overload,
            ReachableFamilies families,
            Time time) {}

    /** @param signer null on a remote probe, which holds no key and sends only what the server has signed */
    public Egress(Settings settings, @Nullable RequestSigner signer, OptOutList optedOut, Time time) {
        TemporaryDirectory.settle();
        rdapBootstrap = settings.rdapBootstrap();
        optOuts = new RelayedOptOuts(optedOut);
        shared = new Shared(
                signer,
                optOuts,
                Suppliers.memoize(() -> new Tls(settings.nativeTls())),
                new Trust(settings.extraRoots()),
                new Semaphore(socketLimit),
                new Overload(),
                new ReachableFamilies(time),
                time);
        group = new MultiThreadIoEventLoopGroup(
                Runtime.getRuntime().availableProcessors(),
                new DefaultThreadFactory("network", true),
                NioIoHandler.newFactory());
        mailer = Suppliers.memoize(() -> new Mailer(trustManager(settings.extraRoots()), time));
        names = new NameService(settings.dnsServer(), time);
        group.forEach(loop -> egressLoops.add(new EgressLoop((EventLoop) loop, names)));
    }

    /** Loads TLS, the roots and the signing tables now, so that the first request is not timed with them. */
    public void prepare() {
        requireNonNull(shared.tls().get());
        shared.trust().prepare();
        if (shared.signer() != null) {
            requireNonNull(shared.signer().headers("localhost"));
        }
    }

    /** The future always completes normally. */
    public CompletableFuture<Exchange> send(Request request, BodyReader reader) {
        return call(request, loop -> new HttpCall(shared, loop, request, reader).start());
    }

    /** Connects to the request's host and port, and holds a dialogue there. The future always completes normally. */
    public CompletableFuture<Exchange> converse(Request request, Dialogue dialogue) {
        return call(request, loop -> new DialogueCall(shared, loop, request, dialogue).start());
    }

    /**
     * Asks a DNS question. The future always completes normally.
     *
     * @param named whether the request's host is the server to ask, rather than the name that this machine's resolver is asked for
     * @param name that the question is about
     */
    public CompletableFuture<Exchange> query(
            Request request, boolean named, String name, byte[] question, Consumer<byte[]> answer) {
        return call(request, loop -> {
            QueryCall call = new QueryCall(shared, loop, request, name, question, answer);
            return named ? call.start() : call.startWithoutLookup();
        });
    }

    /** Sends one ICMP echo. The future always completes normally. */
    public CompletableFuture<Exchange> ping(Request request) {
        return call(request, loop -> new EchoCall(shared, loop, request, echoSockets, userAgent(request)).start());
    }

    public WebUrl rdapBootstrap() {
        return rdapBootstrap;
    }

    public Instant now() {
        return shared.time().now();
    }

    private CompletableFuture<Exchange> call(Request request, Function<EgressLoop, CompletableFuture<Exchange>> start) {
        if (request.isStoppedBy(shared.optedOut())) {
            return CompletableFuture.completedFuture(
                    Exchange.unsent(shared.time().now(), Fault.OPTED_OUT));
        }
        CompletableFuture<Exchange> outcome = new CompletableFuture<>();
        long latest = System.nanoTime() + request.pacing().startWithin().toNanos();
        EgressLoop egressLoop = nextLoop();
        try {
            egressLoop.admit(() -> {
                boolean inTime = System.nanoTime() - latest <= 0;
                if (inTime) {
                    try {
                        var unused = start.apply(egressLoop).thenAccept(outcome::complete);
                    } catch (RuntimeException | Error e) {
                        // Thrown further, it would end the starting of all requests on this thread.
                        LoggerFactory.getLogger(Egress.class)
                                .error(
                                        "A request to {} failed inside Vitrina",
                                        request.target().origin(),
                                        e);
                        outcome.complete(Exchange.unsent(shared.time().now(), Faults.INTERNAL));
                    }
                } else {
                    shared.overload().countDrop();
                    outcome.complete(Exchange.unsent(shared.time().now(), Exchange.DROPPED));
                }
                return inTime;
            });
        } catch (RejectedExecutionException closing) {
            outcome.complete(Exchange.unsent(shared.time().now(), Exchange.DROPPED));
        }
        return outcome;
    }

    /**
     * Hands one mail to an SMTP server, under the same opt-outs and address policy, and gives each recipient's outcome. The future always completes normally.
     */
    public CompletableFuture<Map<String, Mail.Outcome>> mail(
            MailServer server, Mail.Envelope envelope, AddressPolicy policy) {
        boolean stopped = policy.equals(AddressPolicy.OPERATOR)
                ? shared.optedOut().coversOwnAlerts(server.endpoint())
                : isOptedOut(server.endpoint());
        return stopped
                ? CompletableFuture.completedFuture(envelope.forAll(Mail.Outcome.of(Fault.OPTED_OUT)))
                : mailer.get().send(nextLoop(), server, envelope, policy);
    }

    /** Who is asking, for a protocol that has room to say so. */
    public String userAgent(Request request) {
        RequestSigner signer = shared.signer();
        return signer == null ? requireNonNull(request.content().headers().get("User-Agent")) : signer.userAgent();
    }

    public boolean isOptedOut(Target target) {
        return target.hosts().stream().anyMatch(shared.optedOut()::covers);
    }

    /** See {@link OptOutList#addressKeys}. */
    public Set<String> optedOutAddresses() {
        return optOuts.addressKeys();
    }

    /** For a remote probe, which looks names up itself: its server's {@link #optedOutAddresses}. */
    public void avoidAddresses(Set<String> keys) {
        optOuts.relay(keys);
    }

    /** Whether a name server is one that this machine would itself ask about a name. */
    public boolean isOwnResolver(InetAddress server, int port, String name) {
        return names.isOwnResolver(new InetSocketAddress(server, port), name);
    }

    public int openSockets() {
        return socketLimit - shared.sockets().availablePermits();
    }

    /** The same trust for the JDK's own clients, which make the calls to the operator's own services. */
    public static SSLContext trusting(List<X509Certificate> extraRoots) {
        return context(trustManager(extraRoots));
    }

    public static SSLContext context(TrustManager trust) {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, new TrustManager[] {trust}, null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static X509ExtendedTrustManager trustManager(List<X509Certificate> extraRoots) {
        try {
            KeyStore roots = KeyStore.getInstance(KeyStore.getDefaultType());
            roots.load(null, null);
            for (X509Certificate root : Iterables.concat(SystemRoots.get(), extraRoots)) {
                roots.setCertificateEntry("root" + roots.size(), root);
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(roots);
            return (X509ExtendedTrustManager) trust.getTrustManagers()[0];
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    /** How many sockets may be open at once. The rest of the descriptors are kept for the database and the pages. */
    public static int socketLimit() {
        long descriptors = ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                ? unix.getMaxFileDescriptorCount()
                : 16_000;
        return Ints.saturatedCast(descriptors - Math.min(512, descriptors / 2));
    }

    /** A few requests in a row go to one thread, and a light load stays on the first: waking another costs more than it saves. */
    private EgressLoop nextLoop() {
        long now = System.nanoTime();
        if (now - turnsBegan > TURNS_RESTART_NANOS) {
            turnsBegan = now;
            turn.set(0);
        }
        return egressLoops.get(Math.floorMod(turn.getAndIncrement() / REQUESTS_PER_TURN, egressLoops.size()));
    }

    @Override
    public void close() {
        group.shutdownGracefully(0, 2, TimeUnit.SECONDS).awaitUninterruptibly();
        shared.tls().get().close();
        echoSockets.close();
    }
}

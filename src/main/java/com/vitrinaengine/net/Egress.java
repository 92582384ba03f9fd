package com.vitrinaengine.net;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.net.AddressPolicy;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.identity.RequestSigner;
import com.vitrinaengine.net.call.Call;
import com.vitrinaengine.net.call.DialogueCall;
import com.vitrinaengine.net.call.QueryCall;
import com.vitrinaengine.net.connect.Network;
import com.vitrinaengine.net.connect.NetworkThread;
import com.vitrinaengine.net.connect.Overload;
import com.vitrinaengine.net.connect.ReachableFamilies;
import com.vitrinaengine.net.connect.Route;
import com.vitrinaengine.net.dns.NameService;
import com.vitrinaengine.net.exchange.Dialogue;
import com.vitrinaengine.net.exchange.Exchange;
import com.vitrinaengine.net.exchange.NetworkFaults;
import com.vitrinaengine.net.exchange.OptOutList;
import com.vitrinaengine.net.exchange.Request;
import com.vitrinaengine.net.http.BodyReader;
import com.vitrinaengine.net.http.HttpCall;
import com.vitrinaengine.net.icmp.EchoCall;
import com.vitrinaengine.net.icmp.EchoSockets;
import com.vitrinaengine.net.smtp.Mail;
import com.vitrinaengine.net.smtp.MailServer;
import com.vitrinaengine.net.smtp.Mailer;
import com.vitrinaengine.net.tls.JdkTrust;
import com.vitrinaengine.net.tls.Tls;
import com.vitrinaengine.net.tls.Trust;
import com.vitrinaengine.store.TemporaryDirectory;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes requests, and is safe to call from any thread. Its futures always complete normally, on a network thread, which must
 * not be blocked.
 */
public final class Egress implements AutoCloseable {
    private static final int REQUESTS_PER_TURN = 8;
    private static final long TURNS_RESTART_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    private final EventLoopGroup group;
    private final List<NetworkThread> threads = new ArrayList<>();
    private final AtomicInteger turn = new AtomicInteger();
    private volatile long turnsBegan = System.nanoTime();
    private final Network network;
    private final @Nullable RequestSigner signer;

    private final WebUrl rdapBootstrap;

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

    /** @param signer null on a remote probe, which holds no key and sends only what the server has signed */
    public Egress(Settings settings, @Nullable RequestSigner signer, OptOutList optOuts, Time time) {
        TemporaryDirectory.choose();
        rdapBootstrap = settings.rdapBootstrap();
        this.signer = signer;
        network = new Network(
                new Route(),
                new NameService(settings.dnsServer(), time),
                optOuts,
                Suppliers.memoize(() -> new Tls(settings.nativeTls())),
                new Trust(settings.extraRoots()),
                new Overload(),
                new ReachableFamilies(time),
                time);
        group = new MultiThreadIoEventLoopGroup(
                Runtime.getRuntime().availableProcessors(),
                new DefaultThreadFactory("network", true),
                NioIoHandler.newFactory());
        mailer = Suppliers.memoize(() -> new Mailer(JdkTrust.manager(settings.extraRoots()), network));
        group.forEach(loop -> threads.add(new NetworkThread((EventLoop) loop, network)));
    }

    /** Loads TLS, the roots and the signing tables now, so that the first request is not timed with them. */
    public void prepare() {
        requireNonNull(network.tls().get());
        network.trust().prepare();
        if (signer != null) {
            requireNonNull(signer.headers("localhost"));
        }
    }

    /** Makes one HTTP request. */
    public CompletableFuture<Exchange> send(Request request, BodyReader reader) {
        return call(request, thread -> new HttpCall(thread, request, signer, reader));
    }

    /** Connects to the request's host and port, and holds a dialogue there. */
    public CompletableFuture<Exchange> converse(Request request, Dialogue dialogue) {
        return call(request, thread -> new DialogueCall(thread, request, dialogue));
    }

    /** Asks a question about {@code name}, of the target's server or of this machine's resolver. */
    public CompletableFuture<Exchange> query(Request request, String name, byte[] question, Consumer<byte[]> answer) {
        return call(request, thread -> new QueryCall(thread, request, name, question, answer));
    }

    /** Sends one ICMP echo. */
    public CompletableFuture<Exchange> ping(Request request) {
        return call(request, thread -> new EchoCall(thread, request, echoSockets, userAgent(request)));
    }

    public WebUrl rdapBootstrap() {
        return rdapBootstrap;
    }

    public Instant now() {
        return network.time().now();
    }

    private CompletableFuture<Exchange> call(Request request, Function<NetworkThread, Call> call) {
        if (request.isStoppedBy(optOuts())) {
            return CompletableFuture.completedFuture(Exchange.unsent(now(), Fault.OPTED_OUT));
        }
        CompletableFuture<Exchange> outcome = new CompletableFuture<>();
        long startBy = System.nanoTime() + request.pacing().startWithin().toNanos();
        NetworkThread thread = nextThread();
        try {
            thread.admit(() -> {
                if (System.nanoTime() - startBy > 0) {
                    network.overload().countDrop();
                    outcome.complete(Exchange.unsent(now(), Exchange.DROPPED));
                    return false;
                }
                try {
                    var unused = call.apply(thread).start().thenAccept(outcome::complete);
                } catch (RuntimeException | Error e) {
                    // If the error went further, this thread would start no more requests.
                    outcome.complete(Exchange.unsent(now(), NetworkFaults.logInternal(request, e)));
                }
                return true;
            });
        } catch (RejectedExecutionException closing) {
            outcome.complete(Exchange.unsent(now(), Exchange.DROPPED));
        }
        return outcome;
    }

    /** Hands one mail to an SMTP server, under the same opt-outs and address policy, and gives each recipient's outcome. */
    public CompletableFuture<Map<String, Mail.Outcome>> mail(
            MailServer server, Mail.Envelope envelope, AddressPolicy policy) {
        boolean stopped = policy.equals(AddressPolicy.OPERATOR)
                ? optOuts().coversOwnAlerts(server.endpoint())
                : optOuts().covers(server.endpoint());
        return stopped
                ? CompletableFuture.completedFuture(envelope.forAll(Mail.Outcome.of(Fault.OPTED_OUT)))
                : mailer.get().send(nextThread(), server, envelope, policy);
    }

    /** Our User-Agent, for a protocol that has room to say who is asking. */
    public String userAgent(Request request) {

        return signer == null ? requireNonNull(request.content().headers().get("User-Agent")) : signer.userAgent();
    }

    public OptOutList optOuts() {
        return network.optOuts();
    }

    /** See {@link NameService#isOwnResolver}. */
    public boolean isOwnResolver(InetAddress server, int port, String name) {
        return network.names().isOwnResolver(new InetSocketAddress(server, port), name);
    }

    public int openSockets() {
        return network.route().openSockets();
    }

    /** A few requests in a row go to one thread, and a light load stays on the first: waking another thread costs more than it saves. */
    private NetworkThread nextThread() {
        long now = System.nanoTime();
        if (now - turnsBegan > TURNS_RESTART_NANOS) {
            turnsBegan = now;
            turn.set(0);
        }
        return threads.get(Math.floorMod(turn.getAndIncrement() / REQUESTS_PER_TURN, threads.size()));
    }

    @Override
    public void close() {
        group.shutdownGracefully(0, 2, TimeUnit.SECONDS).awaitUninterruptibly();
        network.tls().get().close();
        echoSockets.close();
    }
}

package com.vitrinaengine.net.dns;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.net.exchange.NetworkFaults;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.AddressedEnvelope;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoop;
import io.netty.channel.MaxMessagesRecvByteBufAllocator;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.dns.AbstractDnsOptPseudoRrRecord;
import io.netty.handler.codec.dns.DefaultDnsQuestion;
import io.netty.handler.codec.dns.DnsPtrRecord;
import io.netty.handler.codec.dns.DnsRawRecord;
import io.netty.handler.codec.dns.DnsRecord;
import io.netty.handler.codec.dns.DnsRecordType;
import io.netty.handler.codec.dns.DnsResponse;
import io.netty.handler.codec.dns.DnsResponseCode;
import io.netty.handler.codec.dns.DnsSection;
import io.netty.resolver.dns.DnsNameResolver;
import io.netty.resolver.dns.DnsNameResolverBuilder;
import io.netty.resolver.dns.DnsServerAddressStream;
import io.netty.util.concurrent.Future;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Asks DNS one question at a time, repeating it to the next server when one fails or is slow. */
public final class Resolver {
    public static final Phrase SERVFAIL =
            Phrase.of("the resolver answered SERVFAIL. The domain's name servers may be down, or its DNSSEC broken");

    private static final long QUERY_TIMEOUT_MILLIS = 8000;
    /** Retries go on for as long as a check usually waits, so that a resolver which comes back meanwhile is heard. */
    private static final List<Integer> RETRY_AFTER_SECONDS = List.of(1, 1, 2, 2, 2);

    /** What fits in one packet on practically every path (DNS Flag Day 2020). */
    public static final int EDNS_PAYLOAD = 1232;

    /** This attempt goes without EDNS, which some firewalls drop. */
    private static final int PLAIN_ATTEMPT = 3;

    private static final long SELF_TEST_SECONDS = 4;

    private final EventLoop loop;
    private final NameService names;
    private @Nullable DnsNameResolver client;
    private CompletableFuture<Boolean> selfTest = CompletableFuture.completedFuture(true);

    enum Status {
        /** The name exists, though it may have no record of this type. */
        ANSWER,
        NO_SUCH_NAME,
        FAILED,
        /** The question could not be sent, or its answer could not be fetched. */
        LOCAL_ERROR
    }

    /** @param problem what went wrong, as the end of a sentence */
    record Reply(Status status, List<InetAddress> addresses, List<String> pointers, long ttlSeconds, Phrase problem) {
        static Reply empty(Status status, Phrase problem) {
            return new Reply(status, List.of(), List.of(), Long.MAX_VALUE, problem);
        }

        boolean failed() {
            return status == Status.FAILED || status == Status.LOCAL_ERROR;
        }
    }

    public Resolver(EventLoop loop, NameService names) {
        this.loop = loop;
        this.names = names;
    }

    EventLoop loop() {
        return loop;
    }

    NameService names() {
        return names;
    }

    /** @param abandoned whether the question is no longer worth repeating */
    void ask(String name, DnsRecordType type, BooleanSupplier abandoned, Consumer<Reply> onReply) {
        new Query(name, type, abandoned, onReply).send();
    }

    /**
     * Tells a dead resolver from a dead zone, by asking for names that do not exist and that no cache can hold. The answer
     * "no such name" shows that the resolver works. One name is under .arpa, and the others are in intranet zones that
     * resolved lately, for a resolver with no way to the Internet. Lookups that fail together share one test, which is
     * begun and completed on the loop's thread.
     */
    CompletableFuture<Boolean> works() {
        if (!selfTest.isDone()) {
            return selfTest;
        }
        CompletableFuture<Boolean> works = new CompletableFuture<>();
        String label = "vitrina-resolver-check-"
                + Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), 36);
        List<String> zones = Lists.asList("arpa", names.intranetZones().toArray(String[]::new));
        Set<String> unanswered = new HashSet<>(zones);
        for (String zone : zones) {
            ask(label + "." + zone, DnsRecordType.A, works::isDone, reply -> {
                unanswered.remove(zone);
                if (!reply.failed() || unanswered.isEmpty()) {
                    works.complete(!reply.failed());
                }
            });
        }
        var unused = loop.schedule(() -> works.complete(false), SELF_TEST_SECONDS, TimeUnit.SECONDS);
        selfTest = works;
        return works;
    }

    private DnsNameResolver client() {
        if (client == null) {
            client = new DnsNameResolverBuilder(loop)
                    .datagramChannelFactory(Resolver::openSocket)
                    .socketChannelFactory(NioSocketChannel::new)
                    .nameServerProvider(names.servers())
                    .queryTimeoutMillis(QUERY_TIMEOUT_MILLIS)
                    .optResourceEnabled(false)
                    .build();
        }
        return client;
    }

    /** An answer that overflows the socket's buffer is lost, and looks like a resolver that is silent. */
    private static NioDatagramChannel openSocket() {
        NioDatagramChannel channel = new NioDatagramChannel();
        channel.config().setReceiveBufferSize(1 << 20);
        channel.pipeline().addLast(new ChannelInboundHandlerAdapter() {
            @Override
            public void channelActive(ChannelHandlerContext context) {
                // Not earlier, because Netty's resolver sets an allocator of its own, which reads 16 answers a turn.
                channel.config()
                        .<MaxMessagesRecvByteBufAllocator>getRecvByteBufAllocator()
                        .maxMessagesPerRead(4096);
                context.fireChannelActive();
            }
        });
        return channel;
    }

    private static Reply read(DnsResponse response, DnsRecordType type) {
        DnsResponseCode code = response.code();
        if (code.equals(DnsResponseCode.NXDOMAIN)) {
            return Reply.empty(Status.NO_SUCH_NAME, Phrase.NONE);
        }
        if (!code.equals(DnsResponseCode.NOERROR)) {
            Phrase refused = Phrase.of("the resolver refused the query (code {0})", code.intValue());
            return Reply.empty(Status.FAILED, code.equals(DnsResponseCode.SERVFAIL) ? SERVFAIL : refused);
        }
        List<InetAddress> addresses = new ArrayList<>(1);
        List<String> pointers = new ArrayList<>(0);
        long ttl = Long.MAX_VALUE;
        for (int i = 0; i < response.count(DnsSection.ANSWER); i++) {
            DnsRecord entry = response.recordAt(DnsSection.ANSWER, i);
            ttl = Math.min(ttl, entry.timeToLive()); // an alias that expires sooner shortens the whole answer
            if (entry instanceof DnsPtrRecord pointer) {
                pointers.add(pointer.hostname());
            } else if (entry.type().equals(type) && entry instanceof DnsRawRecord raw) {
                try {
                    addresses.add(InetAddress.getByAddress(ByteBufUtil.getBytes(raw.content())));
                } catch (UnknownHostException e) {
                    return Reply.empty(Status.FAILED, Phrase.of("the resolver's answer is malformed"));
                }
            }
        }
        // Netty asks again by TCP, and hands over the truncated answer if that fails.
        if (response.isTruncated() && addresses.isEmpty() && pointers.isEmpty()) {
            return Reply.empty(
                    Status.LOCAL_ERROR,
                    Phrase.of("the answer is too large for UDP, and its resolver cannot be reached by TCP"));
        }
        return new Reply(Status.ANSWER, addresses, pointers, ttl, Phrase.NONE);
    }

    private static Reply failure(Throwable error) {
        Throwable cause = Throwables.getRootCause(error);
        return cause instanceof SocketException && !(cause instanceof ConnectException)
                ? Reply.empty(Status.LOCAL_ERROR, NetworkFaults.systemWords(cause))
                : Reply.empty(Status.FAILED, Phrase.of("the resolver did not answer"));
    }

    private final class Query {
        private final String name;
        private final DnsRecordType type;
        private final Consumer<Reply> onReply;
        private final BooleanSupplier abandoned;
        private final DnsServerAddressStream servers;
        private @Nullable Future<?> retry;
        private int attempts;
        private int failures;
        private int inFlight;
        private boolean answered;
        private boolean ednsRefused;

        Query(String name, DnsRecordType type, BooleanSupplier abandoned, Consumer<Reply> onReply) {
            this.name = name;
            this.type = type;
            this.abandoned = abandoned;
            this.onReply = onReply;
            servers = names.servers().nameServerAddressStream(name);
        }

        void send() {
            if (attempts > 0 && abandoned.getAsBoolean()) {
                return;
            }
            retry = attempts < RETRY_AFTER_SECONDS.size()
                    ? loop.schedule(this::send, RETRY_AFTER_SECONDS.get(attempts), TimeUnit.SECONDS)
                    : null;
            attempts++;
            inFlight++;
            List<DnsRecord> options = ednsRefused || attempts == PLAIN_ATTEMPT
                    ? List.of()
                    : List.of(new AbstractDnsOptPseudoRrRecord(EDNS_PAYLOAD, 0, 0) {});
            Future<AddressedEnvelope<DnsResponse, InetSocketAddress>> query;
            try {
                query = client().query(servers.next(), new DefaultDnsQuestion(name, type), options);
            } catch (RuntimeException e) {
                receive(failure(e));
                return;
            }
            query.addListener(done -> {
                if (!query.isSuccess()) {
                    receive(failure(query.cause()));
                    return;
                }
                ednsRefused |= query.getNow().content().code().equals(DnsResponseCode.FORMERR);
                Reply reply = read(query.getNow().content(), type);
                query.getNow().release();
                receive(reply);
            });
        }

        private void receive(Reply reply) {
            inFlight--;
            if (answered) {
                return;
            }
            if (retry != null) {
                retry.cancel(false);
            }
            if (reply.failed()
                    && ++failures < Math.max(3, 2 * servers.size())
                    && retry != null
                    && !abandoned.getAsBoolean()) {
                send();
            } else if (!reply.failed() || inFlight == 0) {
                answered = true;
                onReply.accept(reply);
            }
        }
    }
}

package com.vitrinaengine.net.dns;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Refusal;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.net.exchange.NetworkFaults;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.handler.codec.dns.DnsRecordType;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.xbill.DNS.ReverseMap;

/** Plain DNS questions, for the reverse DNS round trip. The hosts file has no say: a stranger could not see it. */
public final class DnsClient implements AutoCloseable {
    private final EventLoopGroup group =
            new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory("dns", true), NioIoHandler.newFactory());
    private final Resolver resolver;

    /** DNS gave no usable answer, so nothing is known either way. */
    public static final class Unanswered extends Refusal {
        private Unanswered(String name, Phrase problem) {
            super(NetworkFaults.lookupFailed(name, problem).message());
        }
    }

    public DnsClient(@Nullable InetSocketAddress server, Time time) {
        resolver = new Resolver(group.next(), new NameService(server, time));
    }

    /** The names in the address's PTR records, in lower case and without the final dot. */
    public List<String> namesOf(InetAddress address) {
        String name = ReverseMap.fromAddress(address).toString(true);
        return ask(name, DnsRecordType.PTR).pointers().stream()
                .map(pointer -> Ascii.toLowerCase(CharMatcher.is('.').trimTrailingFrom(pointer)))
                .toList();
    }

    /** The name's addresses of the same family as {@code like}. */
    public List<InetAddress> addressesOf(String name, InetAddress like) {
        return ask(name, like instanceof Inet4Address ? DnsRecordType.A : DnsRecordType.AAAA)
                .addresses();
    }

    @Override
    public void close() {
        group.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    private Resolver.Reply ask(String name, DnsRecordType type) {
        CompletableFuture<Resolver.Reply> answer = new CompletableFuture<>();
        group.execute(() -> resolver.ask(name, type, () -> false, answer::complete));
        Resolver.Reply reply = answer.join();
        if (reply.failed()) {
            throw new Unanswered(Text.clean(name, 253), reply.problem());
        }
        return reply;
    }
}

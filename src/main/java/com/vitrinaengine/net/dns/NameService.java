package com.vitrinaengine.net.dns;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.net.HostTarget;
import com.vitrinaengine.store.FileErrors;
import io.netty.resolver.DefaultHostsFileEntriesResolver;
import io.netty.resolver.ResolvedAddressTypes;
import io.netty.resolver.dns.DnsServerAddressStream;
import io.netty.resolver.dns.DnsServerAddressStreamProvider;
import io.netty.resolver.dns.DnsServerAddressStreamProviders;
import io.netty.resolver.dns.SingletonDnsServerAddressStreamProvider;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where names are looked up, as the system is set up to do it, and the answers that are still fresh. */
public final class NameService {
    private static final Path RESOLV_CONF = Path.of("/etc/resolv.conf");
    private static final Pattern NDOTS = Pattern.compile("ndots:(\\d{1,2})");
    private static final long MAX_TTL_SECONDS = 3600;
    private static final int MAX_INTRANET_ZONES = 3;

    static {
        // Netty would otherwise read the hosts file once and never again.
        System.getProperties()
                .putIfAbsent("io.netty.hostsFileRefreshInterval", String.valueOf(TimeUnit.SECONDS.toNanos(30)));
    }

    private final DefaultHostsFileEntriesResolver hosts = new DefaultHostsFileEntriesResolver();
    private final DnsServerAddressStreamProvider servers;
    private final Cache<String, CachedAnswer> answers;
    private final OwnResolvers ownResolvers = new OwnResolvers();
    private final Time time;
    private final Set<String> intranetZones = new LinkedHashSet<>();
    private List<String> searchDomains = List.of();
    private int ndots = 1;

    private record CachedAnswer(List<InetAddress> addresses, long until) {}

    /** @param server asked instead of the system's servers, and then without its search domains */
    public NameService(@Nullable InetSocketAddress server, Time time) {
        this.time = time;
        servers = server == null
                ? DnsServerAddressStreamProviders.platformDefault()
                : new SingletonDnsServerAddressStreamProvider(server);
        answers = Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumWeight(Runtime.getRuntime().maxMemory() / 16)
                .<String, CachedAnswer>weigher(
                        (host, cached) -> 200 + 80 * cached.addresses().size())
                .build();
        if (server == null && Files.isReadable(RESOLV_CONF)) {
            readSearchRules(new String(FileErrors.read(RESOLV_CONF, 1), ISO_8859_1));
        }
    }

    void readSearchRules(String resolvConf) {
        for (String line : Splitter.on('\n').split(resolvConf)) {
            List<String> words =
                    Splitter.on(CharMatcher.whitespace()).omitEmptyStrings().splitToList(line);
            Matcher dots = NDOTS.matcher(line);
            if (line.startsWith("search") || line.startsWith("domain")) {
                searchDomains = words.stream()
                        .skip(1)
                        .takeWhile(word -> !word.startsWith("#"))
                        .filter(word -> !word.equals("."))
                        .toList();
            } else if (line.startsWith("options") && dots.find()) {
                ndots = Integer.parseInt(dots.group(1));
            }
        }
    }

    public DnsServerAddressStreamProvider servers() {
        return servers;
    }

    /** Whether this machine would itself ask that server about the name. */
    public boolean isOwnResolver(InetSocketAddress server, String name) {
        DnsServerAddressStream resolvers = servers.nameServerAddressStream(name);
        return ownResolvers.isAmong(
                server, Stream.generate(resolvers::next).limit(resolvers.size()).toList());
    }

    /** The host's addresses if it is a literal, is in the hosts file or is cached. Otherwise empty. */
    List<InetAddress> withoutQuery(HostTarget target) {
        InetAddress literal = target.literal();
        if (literal != null) {
            return List.of(literal);
        }
        List<InetAddress> listed = hosts.addresses(target.bareHost(), ResolvedAddressTypes.IPV4_PREFERRED);
        if (listed != null && !listed.isEmpty()) {
            return listed;
        }
        if (target.isLocalhost()) {
            return List.of(NetUtil.LOCALHOST4, NetUtil.LOCALHOST6);
        }
        CachedAnswer cached = answers.getIfPresent(target.host());
        return cached != null && time.steadyMillis() < cached.until() ? cached.addresses() : List.of();
    }

    void remember(String host, List<InetAddress> addresses, long ttlSeconds) {
        answers.put(
                host,
                new CachedAnswer(
                        List.copyOf(addresses), time.steadyMillis() + 1000 * Math.min(ttlSeconds, MAX_TTL_SECONDS)));
    }

    /** Notes the zone of a full name that led to a private address. */
    synchronized void noteIntranetName(String name) {
        int dot = name.indexOf('.');
        if (dot > 0 && dot < name.length() - 1 && name.length() - dot <= 200) {
            intranetZones.remove(name.substring(dot + 1));
            intranetZones.add(name.substring(dot + 1));
        }
        if (intranetZones.size() > MAX_INTRANET_ZONES) {
            intranetZones.remove(intranetZones.iterator().next());
        }
    }

    /** The zones that most recently led to private addresses. */
    synchronized List<String> intranetZones() {
        return List.copyOf(intranetZones);
    }

    /** The full names to try for a host, in the order of resolv.conf(5). */
    List<String> candidates(String host) {
        if (host.endsWith(".") || searchDomains.isEmpty()) {
            return List.of(host);
        }
        List<String> names = new ArrayList<>();
        searchDomains.stream()
                .map(domain -> host + "." + domain)
                .filter(name -> name.length() <= 253)
                .forEach(names::add);
        names.add(CharMatcher.is('.').countIn(host) >= ndots ? 0 : names.size(), host);
        return names;
    }
}

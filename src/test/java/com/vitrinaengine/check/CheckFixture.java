package com.vitrinaengine.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.collect.ObjectArrays;
import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Result;
import com.vitrinaengine.core.check.Verdict;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.core.net.AddressPolicy;
import com.vitrinaengine.core.net.HostTarget;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.identity.Identity;
import com.vitrinaengine.identity.KeyRing;
import com.vitrinaengine.identity.RequestSigner;
import com.vitrinaengine.monitors.spec.MonitorSpec;
import com.vitrinaengine.net.Egress;
import com.vitrinaengine.store.DataDirectory;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Sqlite;
import com.vitrinaengine.store.Vault;
import com.vitrinaengine.testing.ManualTime;
import com.vitrinaengine.testing.Pki;
import com.vitrinaengine.testing.Site;
import com.vitrinaengine.testing.StubDns;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;

/** A probe on its own, with a stub DNS server and the test authority. */
public final class CheckFixture implements AutoCloseable {
    public final ManualTime time = new ManualTime();
    public final StubDns dns = new StubDns();
    public final Egress egress;

    private final Database database;
    private final List<Site> sites = new ArrayList<>();

    public CheckFixture(Path directory, boolean nativeTls, X509Certificate... furtherRoots) {
        DataDirectory data = DataDirectory.open(directory);
        database = Sqlite.open(data);
        RequestSigner signer = new RequestSigner(
                new Identity(WebUrl.parse(ServerFixture.PUBLIC_URL), true, Identity.AgentForm.STRING),
                new KeyRing(database, Vault.open(data, database, null), time),
                time);
        egress = new Egress(
                new Egress.Settings(Lists.asList(Pki.ROOT.certificate(), furtherRoots), dns.address(), nativeTls),
                signer,
                url -> false,
                time);
        egress.prepare();
    }

    public Site site(Site.Reply reply) {
        Site site = own(new Site(time));
        site.reply = reply;
        return site;
    }

    public Site site(SSLContext tls) {
        Site site = site(Site.status(200));
        site.tls = tls;
        return site;
    }

    public Site own(Site site) {
        sites.add(site);
        return site;
    }

    /** @param settings config keys and their values, in turn */
    public Result check(String url, Object... settings) {
        return start(url, settings).join();
    }

    public CompletableFuture<Result> start(String url, Object... settings) {
        MonitorSpec spec = MonitorSpec.read(MonitorSpec.fields(Node.of(
                Json.object(ObjectArrays.concat(new Object[] {"name", "x", "url", url}, settings, Object.class)))));
        return Job.of((HostTarget) spec.url(), spec.check(), AddressPolicy.OPERATOR)
                .run(egress)
                .thenApply(seen -> new Verdict(
                                spec.url().toString(), "local", spec.check().verifyTls(), AddressPolicy.OPERATOR)
                        .judge(seen.orElseThrow(), 0));
    }

    /** A null reason means up. */
    public static void expect(Result result, Reason reason, String... inMessage) {
        String message = result.finding().message().toString();
        assertThat(result.finding().reason()).as(message).isEqualTo(reason);
        assertThat(message).endsWith(".").doesNotContain(Site.MARKER, "Exception", "null");
        Stream.of(inMessage).forEach(part -> assertThat(message).contains(part));
    }

    @Override
    public void close() {
        sites.forEach(Site::close);
        egress.close();
        dns.close();
        database.close();
    }
}

package com.vitrinaengine.app;

import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.net.Egress;
import com.vitrinaengine.probes.agent.ProbeAgent;
import com.vitrinaengine.probes.agent.RelayedOptOuts;
import com.vitrinaengine.probes.agent.ServerClient;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Pki;
import com.vitrinaengine.testing.StubDns;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** A remote probe, with a view of DNS and a clock of its own. */
public final class FakeRemoteProbe implements Time {
    public final StubDns dns = new StubDns();
    public final String token;
    public final ProbeAgent agent;
    public volatile Duration clockError = Duration.ZERO;
    public boolean pulls = true;
    public boolean uploads = true;

    private final Time time;
    private final Egress egress;

    FakeRemoteProbe(String token, Client client, Time time, int maxSpooled) {
        this.time = time;
        this.token = token;
        RelayedOptOuts optOuts = new RelayedOptOuts();
        egress = new Egress(
                new Egress.Settings(List.of(Pki.ROOT.certificate()), dns.address(), true), null, optOuts, this);
        agent = new ProbeAgent(
                new ServerClient(List.of(WebUrl.parse(client.base())), token, List.of()),
                egress,
                optOuts,
                this,
                maxSpooled);
    }

    @Override
    public Instant now() {
        return time.now().plus(clockError);
    }

    @Override
    public long steadyMillis() {
        return time.steadyMillis();
    }

    void work(boolean mayPull) {
        if (pulls && mayPull) {
            agent.pull();
        }
        agent.start();
        ServerFixture.until(() -> agent.underWay() == 0);
        upload();
    }

    void begin() {
        if (pulls) {
            agent.pull();
        }
        agent.start();
    }

    void upload() {
        if (uploads) {
            agent.upload();
        }
    }

    void close() {
        egress.close();
        dns.close();
    }
}

package com.vitrinaengine.simulation;

import com.google.common.util.concurrent.Uninterruptibles;
import com.vitrinaengine.testing.Site;
import java.util.concurrent.CountDownLatch;

/** Takes connections and never greets. It hangs up while Vitrina stops or starts, which would otherwise wait for it in real time. */
final class SilentMailServer {
    private final Site site;
    private volatile CountDownLatch hangUp = new CountDownLatch(1);

    SilentMailServer(Site site) {
        this.site = site;
        site.onConnect = (socket, request) -> Uninterruptibles.awaitUninterruptibly(hangUp);
    }

    int port() {
        return site.port();
    }

    void hangUp() {
        hangUp.countDown();
    }

    void fallSilent() {
        hangUp = new CountDownLatch(1);
    }
}

package com.vitrinaengine.web.bot;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.util.concurrent.RateLimiter;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.verify.Gate;
import java.nio.channels.ServerSocketChannel;
import java.util.Optional;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers every request with the {@link Gate}'s decision: 200, or 401 and why. */
public final class GateServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(GateServer.class);

    private final Server server = new Server(new QueuedThreadPool(32, 4));
    private final RateLimiter logged = RateLimiter.create(1);

    public GateServer(ServerSocketChannel socket, Gate gate) throws Exception {
        ServerConnector connector = new ServerConnector(server, 1, 1);
        connector.open(socket);
        server.addConnector(connector);
        server.setHandler(new Handler.Abstract() {
            @Override
            public boolean handle(Request request, Response response, Callback callback) {
                ListMultimap<String, String> headers = ArrayListMultimap.create();
                request.getHeaders().forEach(field -> headers.put(field.getLowerCaseName(), field.getValue()));
                Optional<Phrase> refusal = gate.refusal(request.getMethod(), headers);
                if (refusal.isPresent() && headers.containsKey("signature") && logged.tryAcquire()) {
                    LOG.warn("A signed request was refused. {}", refusal.get());
                }
                response.setStatus(refusal.isPresent() ? 401 : 200);
                response.getHeaders()
                        .put("Content-Type", "text/plain; charset=utf-8")
                        .put("X-Content-Type-Options", "nosniff")
                        .put("Cache-Control", "no-store");
                if (refusal.isPresent()) {
                    response.getHeaders().put("WWW-Authenticate", "Signature");
                }
                Content.Sink.write(
                        response, true, refusal.map(why -> why + "\n").orElse(""), callback);
                return true;
            }
        });
        server.start();
    }

    public void join() throws InterruptedException {
        server.join();
    }

    @Override
    public void close() {
        LifeCycle.stop(server);
    }
}

package com.vitrinaengine.heartbeats;

import com.google.common.base.Strings;
import com.vitrinaengine.core.Throttle;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.monitors.PingUrls;
import com.vitrinaengine.store.Json;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.UrlEncoded;

/** Answers the ping URLs. A request holds no thread while its body arrives, or while its signal waits to be stored. */
final class PingHandler extends Handler.Wrapper {
    private static final String ENDINGS = "a ping URL may end in /start, /fail, /log or an exit status";

    /** Healthchecks' clients cut their logs to this many bytes. Vitrina keeps none, but to some clients 0 means no limit. */
    private static final int ADVISED_BODY_BYTES = 10_000;

    /** Other methods, such as WebDAV's PROPFIND, come from programs that explore a link. */
    private static final List<String> METHODS = List.of("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE");

    private static final String ALLOWED = String.join(", ", METHODS) + ", OPTIONS";

    private final SignalBuffer buffer;
    private final Time time;
    private final Throttle throttle;

    /** @param json as Uptime Kuma answers, rather than as Healthchecks does */
    private record Reply(Response response, Callback callback, boolean json) {
        void send(int status, String text) {
            response.setStatus(status);
            response.getHeaders()
                    .put("Content-Type", json ? "application/json" : "text/plain")
                    .put("Cache-Control", "no-store")
                    .put("Access-Control-Allow-Origin", "*")
                    .put("Ping-Body-Limit", ADVISED_BODY_BYTES)
                    .put("X-Content-Type-Options", "nosniff");
            String body = !json
                    ? text
                    : Json.write(status == 200 ? Map.of("ok", true) : Json.object("ok", false, "msg", text));
            Content.Sink.write(response, true, body, callback);
        }

        /** Lets a script on any web page send signals. The URL is the only credential. */
        void sendOptions() {
            response.setStatus(204);
            response.getHeaders()
                    .put("Allow", ALLOWED)
                    .put("Access-Control-Allow-Origin", "*")
                    .put("Access-Control-Allow-Methods", "*")
                    .put("Access-Control-Allow-Headers", "*");
            response.write(true, null, callback);
        }
    }

    PingHandler(SignalBuffer buffer, Time time) {
        this.buffer = buffer;
        this.time = time;
        throttle = new Throttle(100, Duration.ofSeconds(10), time);
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        String path = Strings.nullToEmpty(request.getHttpURI().getPath());
        if (!Ping.isPingPath(path)) {
            return super.handle(request, response, callback);
        }
        Reply reply = new Reply(response, callback, Ping.isPush(path));
        // A signal counts only once its body has ended, since a job may stream its log while it runs.
        new BodyDrain(request, time, end -> {
                    if (end != BodyDrain.End.WHOLE) {
                        response.getHeaders().put("Connection", "close");
                    }
                    if (end == BodyDrain.End.UNFINISHED) {
                        reply.send(408, "not counted: the body did not arrive in time");
                    } else {
                        answer(request, path, reply);
                    }
                })
                .read();
        return true;
    }

    private void answer(Request request, String path, Reply reply) {
        String method = request.getMethod();
        Ping ping = Ping.of(path, query(request)::get, method.equals("POST"), time.nowAsStored());
        if (method.equals("OPTIONS")) {
            reply.sendOptions();
        } else if (!METHODS.contains(method)) {
            reply.response().getHeaders().put("Allow", ALLOWED);
            reply.send(405, "not counted: this method is no signal");
        } else if (Previews.isPreview(method, request.getHeaders()::get)) {
            // A browser throws away a prefetch that failed, so that a click on the link is still sent.
            reply.send(403, "not counted: a link preview or a prefetch is no signal");
        } else if (!PingUrls.TOKEN.matcher(ping.firstSegment()).matches()) {
            reply.send(404, "not found");
        } else if (ping.meanings().isEmpty()) {
            reply.send(400, ENDINGS);
        } else {
            enqueue(ping, reply);
        }
    }

    private void enqueue(Ping ping, Reply reply) {
        Signal signal = ping.likeliest();
        try {
            // Each type, outcome and method is counted apart, so that a flood of one cannot hide a failure or a
            // recovery.
            throttle.admit(signal.token() + signal.type() + (signal.failure() == null) + ping.byPost());
        } catch (Throttle.Exceeded e) {
            reply.response().getHeaders().put("Retry-After", e.retryAfter().toSeconds() + 1);
            reply.send(429, "too many pings");
            return;
        }
        var unused = buffer.add(ping).thenAccept(receipt -> {
            switch (receipt) {
                case STORED -> reply.send(200, "OK");
                case UNKNOWN_TOKEN -> reply.send(404, "not found");
                case UNKNOWN_ENDING -> reply.send(400, ENDINGS);
                case NEEDS_POST -> {
                    reply.response().getHeaders().put("Allow", "POST");
                    reply.send(405, "not counted: this heartbeat counts only POST");
                }
                case KEPT -> reply.send(503, "not stored yet, but kept in memory");
                case REFUSED -> reply.send(503, "not stored");
            }
        });
    }

    /** Decodes leniently, since a script may put unescaped text into the query. */
    private static Map<String, String> query(Request request) {
        Map<String, String> query = new HashMap<>();
        String raw = Strings.nullToEmpty(request.getHttpURI().getQuery());
        UrlEncoded.decodeUtf8To(raw, 0, raw.length(), query::putIfAbsent, true, true, true);
        return query;
    }
}

package com.vitrinaengine.heartbeats;

import com.google.common.base.Ascii;
import com.google.common.base.MoreObjects;
import com.google.common.base.Strings;
import com.vitrinaengine.core.Throttle;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.monitors.PingUrls;
import com.vitrinaengine.store.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.UrlEncoded;

/**
 * Answers the ping URLs, by any method and without reading a body. A request holds no thread while its signal waits to
 * be stored.
 */
final class PingHandler extends Handler.Wrapper {

    private static final Pattern PING =
            Pattern.compile("(?:/ping/([^/]+)|/(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}))(?:/([^/]*))?/?");
    private static final Pattern PUSH = Pattern.compile("/api/push/([^/]+)/?");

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
                    .put("X-Content-Type-Options", "nosniff");
            String body = !json
                    ? text
                    : Json.write(status == 200 ? Map.of("ok", true) : Json.object("ok", false, "msg", text));
            Content.Sink.write(response, true, body, callback);
        }
    }

    PingHandler(SignalBuffer buffer, Time time) {
        this.buffer = buffer;
        this.time = time;
        throttle = new Throttle(100, Duration.ofSeconds(10), time);
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        String path = request.getHttpURI().getPath();
        Matcher ping = PING.matcher(Strings.nullToEmpty(path));
        Matcher push = PUSH.matcher(Strings.nullToEmpty(path));
        boolean pushed = push.matches();
        if (!pushed && !ping.matches()) {
            return super.handle(request, response, callback);
        }
        Reply reply = new Reply(response, callback, pushed);
        String token =
                Ascii.toLowerCase(pushed ? push.group(1) : MoreObjects.firstNonNull(ping.group(1), ping.group(2)));
        Map<String, String> query = query(request);
        Instant now = time.nowAsStored();
        Optional<Signal> signal = pushed
                ? Optional.of(Signal.ofPush(token, query::get, now))
                : Signal.ofPing(token, Strings.nullToEmpty(ping.group(3)), query.get("rid"), now);
        if (!PingUrls.TOKEN.matcher(token).matches()) {
            reply.send(404, "not found");
        } else if (signal.isEmpty()) {
            reply.send(400, "a ping URL may end in /start, /fail, /log or an exit status");
        } else {
            enqueue(signal.get(), reply);
        }
        return true;
    }

    private void enqueue(Signal signal, Reply reply) {
        try {
            // Each type and outcome is counted apart, so that a flood of one cannot hide a failure or a recovery.
            throttle.admit(signal.token() + signal.type() + (signal.failure() == null));
        } catch (Throttle.Exceeded e) {
            reply.response().getHeaders().put("Retry-After", e.retryAfter().toSeconds() + 1);
            reply.send(429, "too many pings");
            return;
        }
        var unused = buffer.add(signal).thenAccept(receipt -> {
            switch (receipt) {
                case STORED -> reply.send(200, "OK");
                case UNKNOWN_TOKEN -> reply.send(404, "not found");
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

package com.vitrinaengine.api;

import static java.util.Objects.requireNonNull;

import com.vitrinaengine.core.Forbidden;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.NotFound;
import com.vitrinaengine.core.Throttle;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Json;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.util.Map;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A failed request as its caller should hear of it. */
public record Problem(int status, String detail, @Nullable String field) {
    private static final Logger LOG = LoggerFactory.getLogger(Problem.class);

    public static Problem of(Exception error, Context context) {
        if (error instanceof InvalidInput invalid) {
            return new Problem(422, invalid.located(), invalid.field());
        }
        if (error instanceof Throttle.Exceeded exceeded) {
            context.header("Retry-After", String.valueOf(exceeded.retryAfter().toSeconds() + 1));
        }
        int status = error instanceof NotFound
                ? 404
                : error instanceof Forbidden
                        ? 403
                        : error instanceof Throttle.Exceeded
                                ? 429
                                : error instanceof HttpResponseException http ? http.getStatus() : 0;
        if (status != 0) {
            return new Problem(status, requireNonNull(error.getMessage()), null);
        }
        if (error instanceof JdbiException) {
            LOG.warn("A request failed: {}.", Database.describe(error));
            return new Problem(
                    503,
                    Database.fullDisk(error)
                            .map(cause -> "Nothing was changed. " + cause)
                            .orElse(
                                    "The database is not available just now, and nothing was changed. The server's log says why."),
                    null);
        }
        LOG.error("A {} request failed", context.method(), error);
        return new Problem(500, "Something went wrong inside Vitrina. The server's log says what.", null);
    }

    /** As RFC 9457 has it. */
    public void send(Context context) {
        Map<String, @Nullable Object> body = Json.object(
                "type",
                "about:blank",
                "title",
                HttpStatus.forStatus(status).getMessage(),
                "status",
                status,
                "detail",
                detail);
        if (field != null) {
            body.put("field", field);
        }
        context.status(status).contentType("application/problem+json").result(Json.MAPPER.writeValueAsBytes(body));
    }
}

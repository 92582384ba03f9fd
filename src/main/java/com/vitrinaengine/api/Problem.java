package com.vitrinaengine.api;

import static java.util.Objects.requireNonNull;

import com.vitrinaengine.core.Forbidden;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.NotFound;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Throttle;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Json;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The status and message with which a failed request is answered. */
public record Problem(int status, Phrase detail, @Nullable String field) {
    private static final Logger LOG = LoggerFactory.getLogger(Problem.class);

    public static Problem of(Exception error, Context context) {
        if (error instanceof InvalidInput invalid) {
            return new Problem(422, invalid.located(), invalid.field());
        }
        if (error instanceof Throttle.Exceeded exceeded) {
            context.header("Retry-After", String.valueOf(exceeded.retryAfter().toSeconds() + 1));
            return new Problem(429, exceeded.phrase(), null);
        }
        if (error instanceof NotFound missing) {
            return new Problem(404, missing.phrase(), null);
        }
        if (error instanceof Forbidden forbidden) {
            return new Problem(403, forbidden.phrase(), null);
        }
        if (error instanceof HttpResponseException http) {
            return new Problem(http.getStatus(), Phrase.verbatim(requireNonNull(http.getMessage())), null);
        }
        if (error instanceof JdbiException) {
            LOG.warn("A request failed: {}.", Database.describe(error));
            Phrase detail = Database.advice(error)
                    .map(cause -> Phrase.of("Nothing was changed.").then(cause))
                    .orElse(
                            Phrase.of(
                                    "The database is not available just now, and nothing was changed. The server's log says why."));
            return new Problem(503, detail, null);
        }
        LOG.error("A {} request failed", context.method(), error);
        return new Problem(500, Phrase.of("Something went wrong inside Vitrina. The server's log says what."), null);
    }

    public void send(Context context) {
        Documents.Problem body = new Documents.Problem(
                "about:blank", HttpStatus.forStatus(status).getMessage(), status, detail, field);
        context.status(status).contentType("application/problem+json").result(Json.PUBLIC.writeValueAsBytes(body));
    }
}

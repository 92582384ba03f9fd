package com.vitrinaengine.api;

import com.google.common.base.Suppliers;
import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.accounts.Tokens;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Registers routes under /api/v1. There is no way to add one without saying which role it needs. */
public record ApiRouter(RoutesConfig routes, Tokens tokens) {
    static final String PREFIX = "/api/v1";

    /** Whether a path is for programs, which get their errors as JSON. */
    public static boolean serves(String path) {
        return path.startsWith("/api/") || path.startsWith("/probe/") || path.equals("/metrics");
    }

    public void get(String path, Role role, Consumer<ApiCall> handler) {
        routes.get(PREFIX + path, guard(role, known("GET", path), handler));
    }

    public void post(String path, Role role, Consumer<ApiCall> handler) {
        routes.post(PREFIX + path, guard(role, known("POST", path), handler));
    }

    public void patch(String path, Role role, Consumer<ApiCall> handler) {
        routes.patch(PREFIX + path, guard(role, known("PATCH", path), handler));
    }

    /** Answers 204 unless the handler says otherwise. */
    public void delete(String path, Role role, Consumer<ApiCall> handler) {
        routes.delete(PREFIX + path, guard(role, known("DELETE", path), call -> {
            call.context().status(204);
            handler.accept(call);
        }));
    }

    /** The query parameters of a route. The API's description is loaded only when a request has a query. */
    private static Supplier<List<String>> known(String method, String path) {
        return Suppliers.memoize(() -> OpenApi.get().query(method, path));
    }

    Handler guard(Role role, Supplier<List<String>> parameters, Consumer<ApiCall> handler) {
        return context -> {
            Actor actor = ApiCall.bearer(context)
                    .flatMap(tokens::actor)
                    .orElseThrow(() ->
                            ApiCall.unauthorised(context, "A valid token is needed, as: Authorization: Bearer TOKEN"));
            actor.require(role);
            requireKnown(context, parameters);
            handler.accept(new ApiCall(context, actor));
        };
    }

    /**
     * Refuses an unknown query parameter. Ignoring it would answer a different question from the one that was asked.
     */
    static void requireKnown(Context context, Supplier<List<String>> parameters) {
        for (String name : context.queryParamMap().keySet()) {
            if (!parameters.get().contains(name)) {
                Phrase advice = name.equals("workspace")
                        ? Phrase.of("A token acts in its own workspace.")
                        : parameters.get().isEmpty()
                                ? Phrase.of("This takes none.")
                                : Phrase.of("This takes: {0}.", String.join(", ", parameters.get()));
                throw new InvalidInput(Phrase.of("The query parameter {0} is unknown.", Text.quote(name))
                        .then(advice));
            }
        }
    }
}

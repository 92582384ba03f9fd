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
import io.javalin.http.HandlerType;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Registers routes under /api/v1. There is no way to add one without saying which role it needs. */
public record ApiRouter(RoutesConfig routes, Tokens tokens) {
    static final String PREFIX = "/api/v1";

    /** Whether a path is for programs, which get their errors as JSON. */
    public static boolean serves(String path) {
        return path.startsWith("/api/") || path.startsWith("/probe/") || path.equals("/metrics");
    }

    public ForRole forRole(Role role) {
        return new ForRole(this, role);
    }

    /** Registers the routes that need one role. A handler that returns a document answers with it as JSON. */
    public record ForRole(ApiRouter router, Role role) {
        public void get(String path, Function<ApiCall, Object> handler) {
            add(HandlerType.GET, path, call -> call.answer(handler.apply(call)));
        }

        public void post(String path, Function<ApiCall, Object> handler) {
            add(HandlerType.POST, path, call -> call.answer(handler.apply(call)));
        }

        void patch(String path, Function<ApiCall, Object> handler) {
            add(HandlerType.PATCH, path, call -> call.answer(handler.apply(call)));
        }

        /** Answers 204. */
        void delete(String path, Consumer<ApiCall> handler) {
            add(HandlerType.DELETE, path, handler.andThen(ApiCall::noContent));
        }

        /** For a handler that answers by itself. */
        void add(HandlerType method, String path, Consumer<ApiCall> handler) {
            // The API's description is loaded only when a request has a query.
            Supplier<List<String>> known = Suppliers.memoize(() -> OpenApi.get().query(method.name(), path));
            router.routes.addHttpHandler(method, PREFIX + path, router.guard(role, known, handler));
        }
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

package com.vitrinaengine.api;

import com.vitrinaengine.accounts.Accounts;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Handler;
import java.util.function.Consumer;

/** Registers routes under /api/v1. There is no way to add one that skips authentication. */
record Router(RoutesConfig routes, Accounts accounts) {
    void get(String path, Consumer<ApiCall> handler) {
        routes.get("/api/v1" + path, guard(handler));
    }

    void post(String path, Consumer<ApiCall> handler) {
        routes.post("/api/v1" + path, guard(handler));
    }

    void patch(String path, Consumer<ApiCall> handler) {
        routes.patch("/api/v1" + path, guard(handler));
    }

    void delete(String path, Consumer<ApiCall> handler) {
        routes.delete("/api/v1" + path, guard(handler));
    }

    Handler guard(Consumer<ApiCall> handler) {
        return context -> handler.accept(ApiCall.authenticate(context, accounts));
    }
}

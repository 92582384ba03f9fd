package com.vitrinaengine.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.vitrinaengine.accounts.KeyAdmin;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.identity.Identity;
import com.vitrinaengine.identity.KeyDirectory;
import com.vitrinaengine.identity.KeyRing;
import com.vitrinaengine.runtime.HealthCheck;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Page;
import io.javalin.config.RoutesConfig;
import java.util.Optional;

/** The signing keys and their public directory, /healthz, and the API's own description. */
public record InstanceRoutes(KeyAdmin keys, KeyDirectory directory, Identity identity, HealthCheck health) {
    public void register(ApiRouter router) {
        ApiRouter.ForRole administrator = router.forRole(Role.INSTANCE_ADMIN);
        administrator.get("/keys", call -> Page.whole(keys.ring().entries()).map(this::document));
        administrator.post("/keys", call -> call.created(document(keys.rotate(call.actor()))));
        administrator.delete("/keys/{id}", call -> keys.revoke(call.actor(), call.id()));

        RoutesConfig routes = router.routes();
        routes.get(
                OpenApi.PATH,
                context -> context.contentType("application/json")
                        .result(Json.MAPPER.writeValueAsBytes(OpenApi.get().document(identity.origin()))));
        routes.get("/healthz", context -> {
            Optional<Phrase> problem = health.problem();
            context.status(problem.isPresent() ? 503 : 200)
                    .contentType("text/plain")
                    .result(problem.map(Phrase::toString).orElse("ok") + "\n");
        });
        routes.get(Identity.DIRECTORY_PATH, context -> {
            KeyDirectory.Response response = directory.respond(identity);
            response.headers().forEach(context::header);
            context.result(response.body().getBytes(UTF_8));
        });
    }

    private Documents.Key document(KeyRing.StoredKey key) {
        return new Documents.Key(
                key.id(), keys.ring().stage(key), key.createdAt(), key.signsFrom(), key.signsUntil(), key.revokedAt());
    }
}

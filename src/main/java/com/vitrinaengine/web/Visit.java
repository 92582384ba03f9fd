package com.vitrinaengine.web;

import com.google.common.base.Strings;
import com.vitrinaengine.accounts.Actor;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A request by someone who is logged in.
 *
 * @param csrf the token that their forms must carry
 */
public record Visit(Context context, Actor actor, String csrf, Form form, Instant now) {
    long workspace() {
        return actor.workspace();
    }

    String id() {
        return context.pathParam("id");
    }

    @Nullable
    String query(String name) {
        return Strings.emptyToNull(context.queryParam(name));
    }

    void submit(Supplier<String> action, Consumer<Form> again) {
        Pages.submit(context, form, action, again);
    }

    void goTo(String path) {
        context.redirect(path, HttpStatus.SEE_OTHER);
    }
}

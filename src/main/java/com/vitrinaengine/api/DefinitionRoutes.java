package com.vitrinaengine.api;

import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.definitions.Definition;
import com.vitrinaengine.definitions.Definitions;
import com.vitrinaengine.definitions.Stored;
import java.util.function.Function;

/** The routes that list, create, read, change and delete one kind of {@link Definition}. */
record DefinitionRoutes<T extends Definition>(String path, Definitions<T> all, Function<Stored<T>, Object> document) {
    void register(ApiRouter router) {
        router.get(path, Role.VIEWER, call -> call.pageOf(all.all(call.workspace()), Stored::serial, document));
        router.post(path, Role.EDITOR, call -> call.created(document.apply(all.create(call.actor(), call.body()))));
        router.get(path + "/{id}", Role.VIEWER, call -> call.ok(document.apply(all.get(call.workspace(), call.id()))));
        router.patch(
                path + "/{id}",
                Role.EDITOR,
                call -> call.ok(document.apply(all.edit(call.actor(), call.id(), call.body()))));
        router.delete(path + "/{id}", Role.EDITOR, call -> all.delete(call.actor(), call.id()));
    }
}

package com.vitrinaengine.api;

import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.definitions.Definition;
import com.vitrinaengine.definitions.Definitions;
import com.vitrinaengine.definitions.Stored;
import java.util.function.Function;

/** The routes that list, create, read, change and delete one kind of {@link Definition}. */
record DefinitionRoutes<T extends Definition>(String path, Definitions<T> all, Function<Stored<T>, Object> document) {
    void register(ApiRouter router) {
        ApiRouter.ForRole viewer = router.forRole(Role.VIEWER);
        ApiRouter.ForRole editor = router.forRole(Role.EDITOR);
        viewer.get(
                path,
                call -> call.pageOf(all.all(call.workspace()), Stored::serial).map(document));
        editor.post(path, call -> call.created(document.apply(all.create(call.actor(), call.body()))));
        viewer.get(path + "/{id}", call -> document.apply(all.get(call.workspace(), call.id())));
        editor.patch(path + "/{id}", call -> document.apply(all.edit(call.actor(), call.id(), call.body())));
        editor.delete(path + "/{id}", call -> all.delete(call.actor(), call.id()));
    }
}

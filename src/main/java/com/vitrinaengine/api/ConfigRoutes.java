package com.vitrinaengine.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.config.ConfigApplier;
import com.vitrinaengine.config.ConfigFile;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.monitors.WorkspaceDefaults;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** /apply and /defaults. */
public record ConfigRoutes(ConfigApplier applier, WorkspaceDefaults defaults) {
    private static final int MAX_CONFIG_KIB = 16 * 1024;

    public void register(ApiRouter router) {
        ApiRouter.ForRole viewer = router.forRole(Role.VIEWER);
        ApiRouter.ForRole editor = router.forRole(Role.EDITOR);
        editor.post(
                "/apply",
                call -> call.withLargeBody(MAX_CONFIG_KIB, body -> applier.apply(call.actor(), request(body))));
        viewer.get("/defaults", call -> defaults.of(call.workspace()).defaults().document());
        editor.patch(
                "/defaults", call -> defaults.edit(call.actor(), call.body()).document());
    }

    private static ConfigApplier.Request request(Node body) {
        Fields fields = new Fields(body, "The request", List.of("files", "variables", "workspace", "dry_run", "prune"));
        List<ConfigFile> files = fields.items("files").orElse(List.of()).stream()
                .map(item -> new Fields(item, "A file", List.of("name", "content")))
                .map(file -> new ConfigFile(
                        file.required("name", name -> Text.clean(name, 500), null),
                        file.required("content", text -> text, null).getBytes(UTF_8)))
                .toList();
        if (files.isEmpty() || files.stream().map(ConfigFile::name).distinct().count() < files.size()) {
            throw fields.invalid("files", "Give one file or more, with names that differ.");
        }
        Map<String, String> variables = new HashMap<>();
        if (body.get("variables") instanceof Node.Mapping mapping) {
            mapping.pairs().forEach(pair -> {
                if (pair.value() instanceof Node.Scalar value && value.text() != null) {
                    variables.put(pair.key(), value.text());
                }
            });
        }
        return new ConfigApplier.Request(
                files,
                variables,
                fields.optional("workspace", Fields::name).orElse(null),
                fields.optional("dry_run", Fields::flag).orElse(false),
                fields.optional("prune", Fields::flag).orElse(false));
    }
}

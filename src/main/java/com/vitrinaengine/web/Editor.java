package com.vitrinaengine.web;

import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.alerting.AlertChannel;
import com.vitrinaengine.alerting.email.Email;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.definitions.Definition;
import com.vitrinaengine.definitions.Definitions;
import com.vitrinaengine.definitions.Stored;
import com.vitrinaengine.engine.Parts;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The pages that add, change and delete a kind of definition.
 *
 * @param template of the form
 * @param blank what a new one's form starts with
 * @param input what a submitted form means
 * @param then where to go afterwards
 */
public record Editor<T extends Definition>(
        String path,
        String template,
        Definitions<T> all,
        Parts parts,
        Function<Visit, Map<String, @Nullable Object>> blank,
        BiFunction<T, Map<String, String>, Map<String, @Nullable Object>> filled,
        Function<Form, Map<String, @Nullable Object>> input,
        Function<Stored<T>, String> then) {

    /** @param id null for a new one */
    public record View(
            Visit visit, Form form, String path, @Nullable String id, List<AlertChannel> mailChannels) {
        public String action() {
            return id == null ? path : path + "/" + id + "/settings";
        }
    }

    void register(Gate gate) {
        gate.get(path + "/new", Role.EDITOR, visit -> show(visit, Form.showing(blank.apply(visit)), null));
        gate.post(
                path,
                Role.EDITOR,
                visit -> visit.submit(
                        () -> then.apply(all.create(visit.actor(), Node.of(input.apply(visit.form())))),
                        form -> show(visit, form, null)));
        gate.get(path + "/{id}/settings", Role.EDITOR, visit -> {
            T spec = all.get(visit.workspace(), visit.id()).spec();
            show(
                    visit,
                    Form.showing(filled.apply(spec, parts.catalogue().labels(visit.workspace(), spec.monitorIds()))),
                    visit.id());
        });
        gate.post(
                path + "/{id}/settings",
                Role.EDITOR,
                visit -> visit.submit(
                        () -> then.apply(all.edit(visit.actor(), visit.id(), Node.of(input.apply(visit.form())))),
                        form -> show(visit, form, visit.id())));
        gate.post(path + "/{id}/delete", Role.EDITOR, visit -> all.delete(visit.actor(), visit.id()), path);
    }

    private void show(Visit visit, Form form, @Nullable String id) {
        visit.render(
                template,
                new View(
                        visit,
                        form,
                        path,
                        id,
                        parts.channels().all(visit.workspace()).stream()
                                .filter(it -> it.spec().service() instanceof Email)
                                .toList()));
    }
}

package com.vitrinaengine.importer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.io.BaseEncoding;
import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Workspaces;
import com.vitrinaengine.config.Config;
import com.vitrinaengine.config.ConfigWriter;
import com.vitrinaengine.config.Reconciler;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.history.ImportedHistory;
import com.vitrinaengine.importer.translation.ImportNote;
import com.vitrinaengine.importer.translation.ImportPlan;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Vault;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * Adds a config to a workspace, and reads a workspace back as one.
 *
 * @param changed called once an import is committed
 */
public record WorkspaceTransfer(
        Database database, Vault vault, Workspaces workspaces, Reconciler sections, Runnable changed) {
    private static final String PREVIEW = "preview";
    private static final int MAX_NAMED_OMISSIONS = 100;

    /**
     * Imports in one transaction.
     *
     * @param leftOut the names of the plan's monitors that are not to be added
     */
    public ImportResult add(Actor actor, ImportPlan plan, Set<String> leftOut) {
        ImportPlan prepared = prepare(actor, plan);
        ImportResult done = database.write(
                handle -> new WorkspaceImport(sections, workspaces, handle, actor, prepared).run(leftOut));
        changed.run();
        return done;
    }

    /** Imports and rolls back, so that a preview cannot differ from the import. */
    public ImportResult preview(Actor actor, ImportPlan plan) {
        ImportPlan prepared = prepare(actor, plan);
        return database.write(handle -> {
            handle.savepoint(PREVIEW);
            ImportResult done = new WorkspaceImport(sections, workspaces, handle, actor, prepared).run(Set.of());
            handle.rollbackToSavepoint(PREVIEW);
            return done;
        });
    }

    private ImportPlan prepare(Actor actor, ImportPlan plan) {
        Config config = plan.config().preparedFor(actor.workspace(), sections.statusPages());
        return plan.with(config, plan.notes());
    }

    /**
     * The plan's notes say what had to be left out.
     *
     * @param pingTokens whether to include the tokens, so that heartbeats keep their URLs wherever the config is applied
     */
    public ImportPlan export(long workspace, boolean pingTokens) {
        return database.read(handle -> new WorkspaceExport(sections, handle, workspace).run(pingTokens));
    }

    /** A plan's config, encrypted, for a browser to hand back. No server has to remember it, so any replica can take it. */
    public String seal(Actor actor, ImportPlan plan) {
        ConfigWriter.Written written = ConfigWriter.write(plan.config());
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            Json.MAPPER.writeValue(
                    out,
                    new SealedPreview(
                            actor.workspace(),
                            plan.format(),
                            written,
                            omissions(plan),
                            plan.history(),
                            plan.byUrl(),
                            plan.uuids()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return BaseEncoding.base64Url().omitPadding().encode(vault.seal(packed.toByteArray()));
    }

    public ImportPlan unseal(Actor actor, String sealed) {
        SealedPreview preview;
        try {
            preview = Json.MAPPER.readValue(
                    new GZIPInputStream(new ByteArrayInputStream(
                            vault.unseal(BaseEncoding.base64Url().decode(sealed)))),
                    SealedPreview.class);
        } catch (IOException | IllegalArgumentException | InvalidInput e) {
            preview = null;
        }
        if (preview == null || preview.workspace() != actor.workspace()) {
            throw new InvalidInput("This preview cannot be used. Upload the file again.");
        }
        ConfigWriter.Written written = preview.written();
        ImportPlan plan =
                Sources.ofConfig(Config.examine("The import", written.yaml().getBytes(UTF_8), written.secrets()));
        List<ImportNote> notes = new ArrayList<>(plan.notes());
        preview.omissions()
                .forEach(it -> notes.add(new ImportNote(it.kind(), it.name(), it.line(), it.disposition(), List.of())));
        return new ImportPlan(
                preview.format(), plan.config(), notes, preview.history(), preview.byUrl(), preview.uuids());
    }

    /** Only the first of each sort keep their names and lines, so that the rest compress to almost nothing. */
    private static List<Omission> omissions(ImportPlan plan) {
        Multiset<List<Object>> seen = HashMultiset.create();
        List<Omission> omissions = new ArrayList<>();
        for (ImportNote note : plan.notes()) {
            if (!note.isAdded() && List.of("line", "monitor").contains(note.kind())) {
                boolean named = seen.add(List.of(note.kind(), note.disposition()), 1) < MAX_NAMED_OMISSIONS;
                omissions.add(new Omission(
                        note.kind(), named ? note.name() : "", named ? note.line() : 0, note.disposition()));
            }
        }
        return omissions;
    }

    /** A line or a monitor of the file that is not in its config, for the answer that follows a preview. */
    record Omission(String kind, String name, int line, ImportNote.Disposition disposition) {}

    record SealedPreview(
            long workspace,
            String format,
            ConfigWriter.Written written,
            List<Omission> omissions,
            Map<String, ImportedHistory> history,
            boolean byUrl,
            Map<String, String> uuids) {}
}

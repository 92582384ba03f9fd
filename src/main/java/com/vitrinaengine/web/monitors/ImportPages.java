package com.vitrinaengine.web.monitors;

import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.api.LargeRequests;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.importer.Sources;
import com.vitrinaengine.importer.WorkspaceTransfer;
import com.vitrinaengine.importer.csv.Spreadsheet;
import com.vitrinaengine.importer.translation.ImportNote;
import com.vitrinaengine.importer.translation.ImportNote.Disposition;
import com.vitrinaengine.importer.translation.ImportPlan;
import com.vitrinaengine.monitors.Bulk;
import com.vitrinaengine.monitors.spec.MonitorDefaults;
import com.vitrinaengine.monitors.spec.MonitorSpec;
import com.vitrinaengine.store.FileErrors;
import com.vitrinaengine.store.Scratch;
import com.vitrinaengine.web.Form;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;
import io.javalin.http.UploadedFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Importing from another monitoring tool's file or from a pasted list: the form, the preview and the import itself. */
public record ImportPages(WorkspaceTransfer transfer) {
    private static final int SHOWN = 2000;

    /** An estimate of the plan's size in memory, since a sealed plan is compressed. */
    private static final int BYTES_PER_SEALED_CHARACTER = 20;

    public record ImportView(PageRequest request, Form form) {}

    /**
     * @param sealed the encrypted plan, which the Import button sends back
     * @param back the path of the form that the input came from
     */
    public record PreviewView(PageRequest request, ImportPlan plan, String sealed, String back) {
        public record PreviewRow(MonitorSpec spec, ImportNote note) {}

        /** The monitors that are not refused, in the file's order. */
        public List<PreviewRow> monitors() {
            Map<String, ImportNote> notes = new HashMap<>();
            plan.notes().stream()
                    .filter(note -> note.kind().equals("monitor") && note.disposition() != Disposition.REFUSED)
                    .forEach(note -> notes.putIfAbsent(note.name(), note));
            return plan.config().monitors().stream()
                    .limit(SHOWN)
                    .map(spec -> new PreviewRow(
                            spec,
                            notes.getOrDefault(
                                    spec.name(),
                                    new ImportNote("monitor", spec.name(), 0, Disposition.KEPT, List.of()))))
                    .toList();
        }

        /** The other items that would be added, such as channels. */
        public List<ImportNote> others() {
            return plan.notes().stream()
                    .filter(note -> note.isAdded()
                            && !List.of("monitor", "group", "section").contains(note.kind()))
                    .toList();
        }

        public long added() {
            return plan.count("monitor", Disposition.KEPT, Disposition.CHANGED);
        }

        public boolean addsAnything() {
            return added() > 0 || !others().isEmpty();
        }
    }

    public void register(PageRouter router) {
        PageRouter.ForRole editor = router.forRole(Role.EDITOR);
        editor.formWithResult("/import", this::previewUpload, ImportPages::showUpload);
        editor.submit("/import/apply", this::addSealed, (request, form) -> showUpload(request, form, null));
        editor.formWithResult("/monitors/batch", this::previewPaste, this::showPaste);
    }

    private PreviewView previewUpload(PageRequest request) {
        long size = request.upload().size();
        return LargeRequests.inTurn(request.workspace(), size, () -> preview(request, uploaded(request), "/import"));
    }

    private static void showUpload(PageRequest request, Form form, @Nullable PreviewView preview) {
        if (preview == null) {
            request.render("monitors/import", new ImportView(request, form));
        } else {
            request.render("monitors/importPreview", preview);
        }
    }

    private String addSealed(PageRequest request) {
        String sealed = request.form().value("sealed");
        return LargeRequests.inTurn(
                request.workspace(),
                (long) sealed.length() * BYTES_PER_SEALED_CHARACTER,
                () -> add(request, transfer.unseal(request.actor(), sealed)));
    }

    private PreviewView previewPaste(PageRequest request) {
        return inTurnForPaste(request, () -> preview(request, pasted(request), "/monitors/batch"));
    }

    /** Imports a pasted list at once if no line is changed or refused, and otherwise shows a preview. */
    private void showPaste(PageRequest request, Form form, @Nullable PreviewView preview) {
        if (preview == null) {
            request.render("monitors/paste", new ImportView(request, form));
        } else if (preview.plan().notes().stream()
                .allMatch(
                        note -> note.disposition() == Disposition.KEPT || note.disposition() == Disposition.SKIPPED)) {
            request.goTo(inTurnForPaste(request, () -> add(request, preview.plan())));
        } else {
            request.render("monitors/importPreview", preview);
        }
    }

    private static <T> T inTurnForPaste(PageRequest request, Supplier<T> work) {
        long size = request.form().value("urls").length();
        return LargeRequests.inTurn(request.workspace(), size, work);
    }

    private ImportPlan pasted(PageRequest request) {
        Form form = request.form();
        MonitorDefaults defaults = transfer.sections()
                .monitors()
                .defaults()
                .of(request.workspace())
                .defaults();
        Map<String, @Nullable Object> shared = form.pick("interval");
        shared.values().removeIf(Objects::isNull);
        if (!form.lines("tags").isEmpty()) {
            shared.put("tags", form.lines("tags"));
        }
        MonitorDefaults start = defaults.edit(Node.of(shared));
        return form.parse("urls", text -> Spreadsheet.read(text, start));
    }

    private String add(PageRequest request, ImportPlan plan) {
        ImportPlan done = transfer.add(request.actor(), plan);
        int added = (int) done.count("monitor", Disposition.KEPT, Disposition.CHANGED);
        int skipped = (int) done.count("monitor", Disposition.SKIPPED);
        return MonitorListPages.listPathWithCounts(request, new Bulk.Done(added, skipped));
    }

    private static ImportPlan uploaded(PageRequest request) {
        UploadedFile upload = request.upload();
        try (Scratch scratch = Scratch.temporary();
                InputStream content = upload.content()) {
            Path file = scratch.path().resolve("upload");
            Files.copy(content, file);
            // No environment: a file that could name the server's variables could read them.
            return Sources.read(List.of(new Sources.InputFile(file, Text.clean(upload.filename(), 100))), Map.of());
        } catch (IOException e) {
            throw InvalidInput.of("The upload cannot be kept for reading: {0}.", FileErrors.describe(e));
        }
    }

    private PreviewView preview(PageRequest request, ImportPlan plan, String back) {
        String sealed = transfer.seal(request.actor(), plan);
        if (sealed.length() > (PageRouter.MAX_FORM_KIB - 1) * 1024) {
            throw new InvalidInput(
                    "That is more than this page can take. Use the command vitrina import, or split the file.");
        }
        return new PreviewView(request, transfer.preview(request.actor(), plan), sealed, back);
    }
}

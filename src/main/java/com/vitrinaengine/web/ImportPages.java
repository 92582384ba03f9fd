package com.vitrinaengine.web;

import static java.util.Objects.requireNonNullElse;

import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.importer.Note;
import com.vitrinaengine.importer.Plan;
import com.vitrinaengine.importer.Setups;
import com.vitrinaengine.importer.Sources;
import com.vitrinaengine.monitors.Bulk;
import com.vitrinaengine.store.FileErrors;
import com.vitrinaengine.store.Scratch;
import io.javalin.http.UploadedFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Uploading another monitor's file, seeing what it would add, and adding it. */
public record ImportPages(Setups setups) {
    private static final int SHOWN = 5000;

    public record Upload(Visit visit, Form form) {}

    /** @param sealed what the button sends back */
    public record Preview(Visit visit, Plan plan, String sealed) {
        /** What needs attention comes first. */
        public List<Note> notes() {
            return plan.notes().stream()
                    .sorted(Comparator.comparing(Note::fate))
                    .limit(SHOWN)
                    .toList();
        }

        public boolean addsAnything() {
            return plan.notes().stream()
                    .anyMatch(note -> !List.of("group", "section").contains(note.kind())
                            && (note.fate() == Note.Fate.KEPT || note.fate() == Note.Fate.CHANGED));
        }
    }

    void register(Gate gate) {
        gate.get("/import", Role.EDITOR, visit -> visit.render("import", new Upload(visit, visit.form())));
        gate.post(
                "/import",
                Role.EDITOR,
                visit -> visit.<Preview>reveal(
                        () -> preview(visit),
                        (form, preview) -> visit.render(
                                preview == null ? "import" : "importPreview",
                                requireNonNullElse(preview, new Upload(visit, form)))));
        gate.post(
                "/import/apply",
                Role.EDITOR,
                visit -> visit.submit(
                        () -> {
                            Plan done = setups.add(
                                    visit.actor(),
                                    setups.unseal(visit.actor(), visit.form().value("sealed")));
                            return MonitorListPages.report(
                                    new Bulk.Done((int) done.count("monitor", Note.Fate.KEPT, Note.Fate.CHANGED), (int)
                                            done.count("monitor", Note.Fate.SKIPPED)));
                        },
                        form -> visit.render("import", new Upload(visit, form))));
    }

    private Preview preview(Visit visit) {
        UploadedFile upload = visit.upload();
        Plan plan;
        try (Scratch scratch = Scratch.temporary();
                InputStream content = upload.content()) {
            Path file = scratch.path().resolve("upload");
            Files.copy(content, file);
            // No environment: a file that could name the server's variables could read them.
            plan = Sources.read(List.of(new Sources.File(file, Text.clean(upload.filename(), 100))), Map.of());
        } catch (IOException e) {
            throw new InvalidInput("The upload cannot be kept for reading: " + FileErrors.describe(e) + ".");
        }
        String sealed = setups.seal(visit.actor(), plan);
        if (sealed.length() > (Gate.MAX_FORM_KIB - 1) * 1024) {
            throw new InvalidInput(
                    "That is more than this page can take. Use the command vitrina import, or split the file.");
        }
        return new Preview(visit, setups.preview(visit.actor(), plan), sealed);
    }
}

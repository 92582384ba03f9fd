package com.vitrinaengine.web.monitors;

import static com.vitrinaengine.text.Words.n;
import static com.vitrinaengine.text.Words.t;

import com.google.common.base.Strings;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.api.LargeRequests;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.importer.ImportResult;
import com.vitrinaengine.importer.Sources;
import com.vitrinaengine.importer.WorkspaceTransfer;
import com.vitrinaengine.importer.csv.Spreadsheet;
import com.vitrinaengine.importer.healthchecks.Healthchecks;
import com.vitrinaengine.importer.translation.Draft;
import com.vitrinaengine.importer.translation.ImportNote;
import com.vitrinaengine.importer.translation.ImportNote.Disposition;
import com.vitrinaengine.importer.translation.ImportPlan;
import com.vitrinaengine.monitors.MonitorRef;
import com.vitrinaengine.monitors.spec.MonitorDefaults;
import com.vitrinaengine.store.FileErrors;
import com.vitrinaengine.store.Scratch;
import com.vitrinaengine.web.Flash;
import com.vitrinaengine.web.Form;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;
import io.javalin.http.UploadedFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Importing from another monitoring tool's file or from a pasted list: the form, the preview and the import itself. */
public record ImportPages(WorkspaceTransfer transfer) {
    private static final String PASTE_PATH = "/monitors/batch";
    private static final String TEXT = "urls";
    private static final int MAX_LINES_NAMED = 10;

    /** An estimate of the plan's size in memory, since a sealed plan is compressed. */
    private static final int BYTES_PER_SEALED_CHARACTER = 20;

    public record ImportView(PageRequest request, Form form, MonitorDefaults defaults) {}

    public void register(PageRouter router) {
        PageRouter.ForRole editor = router.forRole(Role.EDITOR);
        editor.formWithResult("/import", this::previewUpload, this::showUpload);
        editor.submit("/import/apply", this::addSealed, (request, form) -> showUpload(request, form, null));
        editor.get(PASTE_PATH, request -> showPaste(request, request.form()));
        editor.post(PASTE_PATH, this::paste);
        editor.post(PASTE_PATH + "/edit", request -> showPaste(request, request.form()));
    }

    private ImportPreview previewUpload(PageRequest request) {
        return LargeRequests.inTurn(
                request.workspace(), request.upload().size(), () -> preview(request, uploaded(request), null));
    }

    private void showUpload(PageRequest request, Form form, @Nullable ImportPreview preview) {
        if (preview == null) {
            request.render("monitors/import", new ImportView(request, form, defaults(request)));
        } else {
            request.render("monitors/importPreview", preview);
        }
    }

    private String addSealed(PageRequest request) {
        String sealed = request.form().value("sealed");
        return LargeRequests.inTurn(request.workspace(), (long) sealed.length() * BYTES_PER_SEALED_CHARACTER, () -> {
            ImportPlan plan = transfer.unseal(request.actor(), sealed);
            return add(request, plan, ImportPreview.leftOut(request.form(), plan.config()));
        });
    }

    private void showPaste(PageRequest request, Form form) {
        request.render("monitors/paste", new ImportView(request, form, defaults(request)));
    }

    private void paste(PageRequest request) {
        long size = request.form().value(TEXT).length();
        try {
            LargeRequests.inTurn(request.workspace(), size, () -> previewUnlessAdded(request))
                    .ifPresent(preview -> request.render("monitors/importPreview", preview));
        } catch (InvalidInput e) {
            request.context().status(422);
            showPaste(request, request.form().with(e));
        }
    }

    /** Adds a pasted list at once, unless a line is changed or refused or the user asked for a preview. */
    private Optional<ImportPreview> previewUnlessAdded(PageRequest request) {
        ImportPlan plan = pasted(request);
        if (request.form().isTicked("preview")
                || needsReview(plan)
                || needsReview(transfer.preview(request.actor(), plan).plan())) {
            return Optional.of(preview(request, plan, request.form().encrypted(TEXT)));
        }
        request.goTo(add(request, plan, Set.of()));
        return Optional.empty();
    }

    private static boolean needsReview(ImportPlan plan) {
        return plan.notes().stream()
                .anyMatch(
                        note -> note.disposition() == Disposition.CHANGED || note.disposition() == Disposition.REFUSED);
    }

    private ImportPlan pasted(PageRequest request) {
        Form form = request.form();
        Map<String, @Nullable Object> shared = form.pick("interval");
        shared.values().removeIf(Objects::isNull);
        if (!form.lines("tags").isEmpty()) {
            shared.put("tags", form.lines("tags"));
        }
        MonitorDefaults start = defaults(request).edit(Node.of(shared));
        return form.parse(TEXT, text -> Spreadsheet.read(text, start)).matchingByUrl();
    }

    private MonitorDefaults defaults(PageRequest request) {
        return transfer.sections().monitors().defaults().of(request.workspace()).defaults();
    }

    /** Imports, says what came of it, and returns the path to redirect to. */
    private String add(PageRequest request, ImportPlan plan, Set<String> leftOut) {
        ImportResult done = transfer.add(request.actor(), plan, leftOut);
        List<MonitorRef> added = List.copyOf(done.added().values());
        request.flash(
                added.isEmpty()
                        ? Flash.warning(t("No monitor was added."))
                        : Flash.done(n(added.size(), "{0} monitor was added:", "{0} monitors were added:"))
                                .withMonitors(added));
        List<MonitorRef> present = plan.config().monitors().stream()
                .flatMap(spec -> Stream.ofNullable(done.present().get(spec.name())))
                .distinct()
                .toList();
        if (!present.isEmpty()) {
            String skipped = n(
                    present.size(),
                    "{0} URL was skipped, since it is monitored already:",
                    "{0} URLs were skipped, since they are monitored already:");
            request.flash(Flash.done(skipped).withMonitors(present));
        }
        long unticked = leftOut.stream()
                .filter(name -> !done.present().containsKey(name))
                .count();
        if (unticked > 0) {
            request.flash(Flash.done(n(
                    unticked,
                    "{0} monitor was not ticked, and was left out.",
                    "{0} monitors were not ticked, and were left out.")));
        }
        long repeated = plan.count("monitor", Disposition.SKIPPED);
        if (repeated > 0) {
            request.flash(Flash.done(n(
                    repeated,
                    "{0} URL repeated an earlier line, and was skipped.",
                    "{0} URLs repeated earlier lines, and were skipped.")));
        }
        tellOfLinesLeftOut(request, done.plan());
        List<String> others = ImportPreview.besideMonitors(done.plan()).stream()
                .map(ImportPreview::nameOf)
                .toList();
        if (!others.isEmpty()) {
            request.flash(Flash.done(t("Also added: {0}.", Draft.listed(others))));
        }
        return "/monitors";
    }

    private static void tellOfLinesLeftOut(PageRequest request, ImportPlan plan) {
        List<ImportNote> comments = notes(plan, Disposition.SKIPPED, Set.of("line"));
        if (!comments.isEmpty()) {
            String skipped = n(
                    comments.size(),
                    "{0} line was skipped, since it begins with #:",
                    "{0} lines were skipped, since they begin with #:");
            request.flash(Flash.warning(skipped + " " + labels(comments)));
        }
        List<ImportNote> refused = notes(plan, Disposition.REFUSED, Set.of("line", "monitor"));
        if (!refused.isEmpty()) {
            String leftOut = n(refused.size(), "{0} entry could not be added:", "{0} entries could not be added:");
            request.flash(Flash.warning(leftOut + " " + labels(refused)));
        }
    }

    private static List<ImportNote> notes(ImportPlan plan, Disposition disposition, Set<String> kinds) {
        return plan.notes().stream()
                .filter(note -> note.disposition() == disposition && kinds.contains(note.kind()))
                .toList();
    }

    private static String labels(List<ImportNote> notes) {
        String first = notes.stream()
                .limit(MAX_LINES_NAMED)
                .map(note -> t(note.label()))
                .collect(Collectors.joining(", "));
        return notes.size() > MAX_LINES_NAMED ? first + " " + t("and {0} more", notes.size() - MAX_LINES_NAMED) : first;
    }

    private ImportPlan uploaded(PageRequest request) {
        UploadedFile upload = request.upload();
        try (Scratch scratch = Scratch.temporary();
                InputStream content = upload.content()) {
            Path file = scratch.path().resolve("upload");
            Files.copy(content, file);
            // Not the server's environment: a file that could name its variables could read them.
            Map<String, String> variables =
                    Map.of(Healthchecks.PING_KEY, request.form().value("ping_key"));
            return Sources.read(
                    List.of(new Sources.InputFile(file, Text.clean(upload.filename(), 100))),
                    variables,
                    defaults(request));
        } catch (IOException e) {
            throw InvalidInput.of("The upload cannot be kept for reading: {0}.", FileErrors.describe(e));
        }
    }

    private ImportPreview preview(PageRequest request, ImportPlan plan, @Nullable String pasted) {
        String sealed = transfer.seal(request.actor(), plan);
        int longerForm = Math.max(
                sealed.length() + ImportPreview.roomForTicks(plan),
                Strings.nullToEmpty(pasted).length());
        if (longerForm > (PageRouter.MAX_FORM_KIB - 16) * 1024) {
            throw new InvalidInput(
                    "That is more than this page can take. Use the command vitrina import, or split the file.");
        }
        return new ImportPreview(request, transfer.preview(request.actor(), plan), sealed, pasted);
    }
}

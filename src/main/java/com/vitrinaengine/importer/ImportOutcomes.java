package com.vitrinaengine.importer;

import com.google.common.collect.Lists;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.importer.translation.ImportNote;
import com.vitrinaengine.importer.translation.ImportNote.Disposition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a workspace skipped, changed or refused of an import, by the kind of each thing and its name in the file. */
final class ImportOutcomes {
    private final Map<List<String>, ImportNote> notes = new LinkedHashMap<>();

    void refused(String kind, String name, Phrase reason) {
        add(ImportNote.of(kind, name, 0, Disposition.REFUSED, reason));
    }

    void skipped(String kind, String name, Phrase reason) {
        add(ImportNote.skipped(kind, name, reason));
    }

    void changed(String kind, String name, Phrase change) {
        add(ImportNote.changed(kind, name, change));
    }

    void changed(String kind, String name, ImportNote.Remark change) {
        add(new ImportNote(kind, name, 0, Disposition.CHANGED, List.of(change)));
    }

    void alreadyPresent(String kind, String name, String nameInWorkspace) {
        skipped(
                kind,
                name,
                name.equals(nameInWorkspace)
                        ? Phrase.of("It already exists.")
                        : Phrase.of("It already exists, as {0}.", Text.quote(nameInWorkspace)));
    }

    /** The notes from reading the file, brought up to date and followed by the outcomes that belong to none of them. Call it once. */
    List<ImportNote> mergeInto(List<ImportNote> fromFile) {
        List<ImportNote> merged = new ArrayList<>(Lists.transform(fromFile, this::updated));
        merged.addAll(notes.values());
        return merged;
    }

    private ImportNote updated(ImportNote note) {
        ImportNote outcome = note.isAdded() ? notes.remove(List.of(note.kind(), note.key())) : null;
        return outcome == null ? note : outcome.disposition() == Disposition.CHANGED ? note.and(outcome) : outcome;
    }

    private void add(ImportNote note) {
        notes.merge(List.of(note.kind(), note.key()), note, ImportNote::and);
    }
}

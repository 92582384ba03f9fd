package com.vitrinaengine.importer.translation;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import com.vitrinaengine.config.Config;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.history.ImportedHistory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A file as a config, and what became of each thing in it.
 *
 * @param history by the monitor's name
 * @param byUrl whether a URL that is monitored is skipped whatever its monitor's name and rules, as for a list of URLs
 * @param uuids by the monitor's name, the UUID of each check of Healthchecks whose token is a ping key and a slug
 */
public record ImportPlan(
        String format,
        Config config,
        List<ImportNote> notes,
        Map<String, ImportedHistory> history,
        boolean byUrl,
        Map<String, String> uuids) {
    /** A harmless remark is listed with at most this many sets of arguments. Any further ones are grouped as one cause. */
    private static final int MAX_WORDINGS = 5;

    /**
     * The things of one kind that share a remark.
     *
     * @param varies whether the remark's figures or names are true only of the first note
     */
    public record Cause(ImportNote.Remark remark, boolean varies, List<ImportNote> notes) {
        public ImportNote first() {
            return notes.get(0);
        }
    }

    public ImportPlan(String format, Config config, List<ImportNote> notes) {
        this(format, config, notes, Map.of(), false, Map.of());
    }

    public ImportPlan matchingByUrl() {
        return new ImportPlan(format, config, notes, history, true, uuids);
    }

    public ImportPlan with(Config newConfig, List<ImportNote> newNotes) {
        return new ImportPlan(format, newConfig, newNotes, history, byUrl, uuids);
    }

    public long count(String kind, ImportNote.Disposition... dispositions) {
        return notes.stream()
                .filter(note ->
                        note.kind().equals(kind) && List.of(dispositions).contains(note.disposition()))
                .count();
    }

    /** Refusals come first, and then the causes with the most notes. */
    public List<Cause> causes(ImportNote.Impact impact) {
        Map<List<Object>, Cause> causes = new LinkedHashMap<>();
        SetMultimap<String, Phrase> wordings = HashMultimap.create();
        for (ImportNote note : notes) {
            for (ImportNote.Remark remark : note.remarks()) {
                if (remark.impact() == impact) {
                    Set<Phrase> seen = wordings.get(remark.text().code());
                    boolean listedApart = note.disposition() == ImportNote.Disposition.REFUSED
                            || seen.contains(remark.text())
                            || (seen.size() < MAX_WORDINGS && seen.add(remark.text()));
                    Object wording = listedApart ? remark.text() : remark.text().code();
                    List<Object> key = List.of(note.kind(), note.disposition(), wording);
                    causes.computeIfAbsent(key, any -> new Cause(remark, !listedApart, new ArrayList<>()))
                            .notes()
                            .add(note);
                }
            }
        }
        return causes.values().stream()
                .sorted(Comparator.comparing((Cause it) -> it.first().disposition())
                        .thenComparing(it -> -it.notes().size()))
                .toList();
    }
}

package com.vitrinaengine.importer.csv;

import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.importer.translation.ImportPlan;
import com.vitrinaengine.importer.translation.Translation;
import java.util.Iterator;

/** Reads a text that has one URL a line. */
final class UrlList {
    private UrlList() {}

    /** @param heading the number of the line that only heads the list; 0 if there is none */
    static ImportPlan read(String text, int heading, Translation translation) {
        Translation.requireFew(text.lines().filter(line -> !line.isBlank()).count());
        CellSeparators separators = CellSeparators.of(
                text.lines().map(ListLine::entry).filter(entry -> !entry.isEmpty() && !Addresses.isComment(entry)));
        boolean any = false;
        int number = 0;
        for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); ) {
            String entry = ListLine.entry(lines.next());
            if (++number != heading && !entry.isEmpty()) {
                any |= readLine(entry, number, separators, translation);
            }
        }
        ImportPlan plan = translation.plan("a list of URLs");
        if (!any) {
            Phrase help = Phrase.of(
                    "No monitors were found. A list has one URL a line, and a table needs a header row with a column named url. Files of Uptime Kuma, Gatus, Prometheus, Healthchecks and Vitrina are read too.");
            throw new InvalidInput(plan.notes().stream()
                    .limit(3)
                    .map(note -> Phrase.of("{0}: {1}", note.label(), note.reasons()))
                    .reduce(help, Phrase::then));
        }
        return plan;
    }

    /** Returns whether the line holds a URL. */
    private static boolean readLine(String entry, int number, CellSeparators separators, Translation translation) {
        if (Addresses.isComment(entry)) {
            translation.skipLine(entry, number, Phrase.of("A line that begins with # is a comment, and is skipped."));
            return false;
        }
        CellSeparators.Reading reading = separators.read(entry);
        ListLine line;
        try {
            line = ListLine.read(reading.entry());
        } catch (InvalidInput e) {
            translation.refuse("line", entry, number, e.phrase());
            return false;
        }
        for (UrlWord word : line.urls()) {
            translation.monitor(line.name(), entry, draft -> {
                draft.line(number);
                draft.url(word.url());
                draft.describe(line.note());
                reading.remark().ifPresent(draft::note);
                line.remarks().forEach(draft::note);
                word.remarks().forEach(draft::note);
            });
        }
        return true;
    }
}

package com.vitrinaengine.importer.csv;

import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import java.util.ArrayList;
import java.util.List;

/**
 * What was typed or pasted into a field for one URL, read like a line of a list.
 *
 * @param url not yet parsed
 * @param name the name that stood beside the URL; empty if there was none
 * @param remarks what the user should know of how the text was read
 */
public record TypedUrl(String url, String name, List<Phrase> remarks) {
    public static TypedUrl read(String text) {
        String entry = ListLine.entry(text);
        Addresses found = Addresses.read(entry);
        // The URL's own parser knows more forms of a host, and says best what is wrong with one.
        if (found.all().isEmpty() || found.isGuess()) {
            return new TypedUrl(text.strip(), "", List.of());
        }
        if (hasSpaceInPath(found)) {
            UrlWord whole = UrlWord.read(entry);
            List<Phrase> remarks = new ArrayList<>(whole.remarks());
            remarks.add(Phrase.of("The words after a space were taken to be a part of its URL."));
            return new TypedUrl(whole.url(), "", remarks);
        }
        ListLine line = ListLine.read(entry);
        if (line.urls().size() > 1) {
            throw new InvalidInput("This field takes one URL. To add several, paste a list of URLs.");
        }
        List<Phrase> remarks = new ArrayList<>(line.urls().get(0).remarks());
        CellSeparators.remarkOnKeeping(entry).ifPresent(remarks::add);
        if (!line.note().isEmpty() || !line.remarks().isEmpty()) {
            remarks.add(Phrase.of("The words after its URL were taken to be no part of the URL."));
        }
        return new TypedUrl(line.urls().get(0).url(), line.name(), remarks);
    }

    /** The form has another field for the name, so words after a path and a mere space continue the path. */
    private static boolean hasSpaceInPath(Addresses found) {
        return found.before().isEmpty() && found.all().size() == 1 && !found.setApart() && !found.restHasUrl();
    }
}

package com.vitrinaengine.check.http;

import com.google.common.base.Suppliers;
import com.ibm.icu.lang.UCharacter;
import com.vitrinaengine.net.exchange.ResponseHead;
import com.vitrinaengine.net.http.BodyReader;
import com.vitrinaengine.net.http.BodyText;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Looks for the monitors' texts in a body, both as it is written and {@linkplain TextAsRead as it is read}. A small body is first searched {@linkplain UndecodedBody undecoded}. Of any other body, only enough is kept to see a match that spans two pieces.
 */
final class TextSearch implements BodyReader {
    static final int MAX_BODY = 4 << 20;
    private static final int PIECE = 2048;

    private final Set<SearchText> texts;
    private final Set<SearchText> found = new HashSet<>();
    private final UndecodedBody undecoded = new UndecodedBody();
    private @Nullable String charset;
    private @Nullable Matching matching;

    TextSearch(Set<SearchText> texts) {
        this.texts = Set.copyOf(texts);
    }

    /** The texts that occur in a body which has been decoded already. */
    static Set<SearchText> find(Set<SearchText> texts, CharSequence body) {
        TextSearch search = new TextSearch(texts);
        Matching matching = search.startMatching();
        int length = body.length();
        for (int at = 0; at < length && search.found.size() < texts.size(); at += PIECE) {
            matching.search(body.subSequence(at, Math.min(length, at + PIECE)).toString(), false);
        }
        matching.search("", true);
        return Set.copyOf(search.found);
    }

    @Override
    public int begin(ResponseHead head) {
        charset = texts.isEmpty() ? null : BodyText.declaredIn(head);
        return MAX_BODY;
    }

    @Override
    public void read(ByteBuffer bytes) {
        if (found.size() < texts.size() && (matching != null || !undecoded.add(bytes))) {
            startMatching().body.read(bytes);
        }
    }

    /** The texts that occurred, once the body has ended. */
    Set<SearchText> finish() {
        if (texts.isEmpty() || (matching == null && undecoded.hasExactly(texts, charset))) {
            undecoded.close();
            return texts;
        }
        Matching rest = startMatching();
        rest.body.end();
        rest.search("", true);
        return Set.copyOf(found);
    }

    /** From the first call on, the body is decoded and no longer held. */
    private Matching startMatching() {
        if (matching == null) {
            matching = new Matching(charset);
            try (undecoded) {
                matching.body.read(undecoded.content());
            }
        }
        return matching;
    }

    static String foldCase(String text) {
        return UCharacter.foldCase(text, UCharacter.FOLD_CASE_DEFAULT);
    }

    private final class Matching {
        private final BodyText body;
        private final TextAsRead reading = new TextAsRead();
        private final Window written = new Window(text -> text);
        private final Window read = new Window(TextAsRead::ofSearchText);

        Matching(@Nullable String charset) {
            body = new BodyText(charset, piece -> search(piece.toString(), false));
        }

        void search(String piece, boolean last) {
            written.search(piece);
            if (found.size() < texts.size()) {
                read.search(reading.next(piece, last));
            }
        }
    }

    /** The latest piece of one form of the body, with the end of the piece before. */
    private final class Window {
        private final Map<SearchText, String> sought = new HashMap<>();
        private final int overlap;
        private String tail = "";

        Window(UnaryOperator<String> form) {
            for (SearchText text : texts) {
                String formed = form.apply(text.text());
                // White space alone would be found in every page once it is collapsed.
                String kept = formed.isBlank() ? text.text() : formed;
                sought.put(text, text.ignoreCase() ? foldCase(kept) : kept);
            }
            overlap = sought.values().stream().mapToInt(String::length).max().orElseThrow();
        }

        void search(String piece) {
            String window = tail + piece;
            Supplier<String> folded = Suppliers.memoize(() -> foldCase(window));
            sought.forEach((text, formed) -> {
                if (!found.contains(text) && (text.ignoreCase() ? folded.get() : window).contains(formed)) {
                    found.add(text);
                }
            });
            tail = window.substring(Math.max(0, window.length() - overlap));
        }
    }
}

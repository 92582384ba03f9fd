package com.vitrinaengine.probe;

import com.vitrinaengine.egress.BodyReader;
import com.vitrinaengine.egress.ResponseHead;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Looks for the monitors' texts in a body, keeping only enough of it to see a match that spans two pieces. */
final class TextSearch implements BodyReader {
    static final int MAX_BODY = 4 << 20;

    private final Set<String> texts;
    private final Set<String> found = new HashSet<>();
    private final int overlap;
    private @Nullable BodyText body;
    private String tail = "";

    TextSearch(Set<String> texts) {
        this.texts = texts;
        overlap = texts.isEmpty()
                ? 0
                : texts.stream().mapToInt(String::length).max().orElseThrow() - 1;
    }

    @Override
    public int begin(ResponseHead head) {
        body = texts.isEmpty() ? null : new BodyText(BodyText.declaredIn(head), this::search);
        return MAX_BODY;
    }

    @Override
    public void read(ByteBuffer bytes) {
        if (body != null && found.size() < texts.size()) {
            body.read(bytes);
        }
    }

    /** The texts that occurred, once the body has ended. */
    Set<String> finish() {
        if (body != null) {
            body.end();
        }
        return Set.copyOf(found);
    }

    private void search(CharBuffer piece) {
        String window = tail + piece;
        for (String text : texts) {
            if (!found.contains(text) && window.contains(text)) {
                found.add(text);
            }
        }
        tail = window.substring(Math.max(0, window.length() - overlap));
    }
}

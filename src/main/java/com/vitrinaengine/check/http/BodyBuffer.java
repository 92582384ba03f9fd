package com.vitrinaengine.check.http;

import com.vitrinaengine.net.http.BodyText;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A body's text, held only until its rules are judged. */
final class BodyBuffer implements AutoCloseable {
    /** A quarter of the heap at worst: a growing builder may take four bytes a character, though it mostly takes under two. */
    private static final BodyMemory MEMORY =
            new BodyMemory(Math.max(TextSearch.MAX_BODY, Runtime.getRuntime().maxMemory() / 4 / 4));

    private final BodyText decoder;
    private final BodyMemory.Reservation reservation;
    private volatile @Nullable StringBuilder text = new StringBuilder();

    /** @param workspaces that need the body. It is charged to the one that holds the least, so that no workspace loses it over another's bodies. */
    BodyBuffer(@Nullable String charset, List<Long> workspaces) {
        decoder = new BodyText(charset, this::append);
        reservation =
                MEMORY.reserve(Collections.min(workspaces, Comparator.comparingLong(MEMORY::heldBy)), this::forget);
    }

    void read(ByteBuffer bytes) {
        if (text != null) {
            decoder.read(bytes);
        }
    }

    void finish() {
        decoder.end();
        text().filter(whole -> !whole.isEmpty() && whole.charAt(0) == '\uFEFF')
                .ifPresent(whole -> whole.deleteCharAt(0));
    }

    /** Empty if there was no memory for it. */
    Optional<StringBuilder> text() {
        return Optional.ofNullable(text);
    }

    @Override
    public void close() {
        forget();
        reservation.close();
    }

    private void forget() {
        text = null;
    }

    private void append(CharBuffer piece) {
        StringBuilder held = text;
        if (held != null && reservation.grow(piece.length())) {
            held.append(piece.array(), piece.position(), piece.length());
        }
    }
}

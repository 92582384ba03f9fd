package com.vitrinaengine.reports;

import com.google.common.base.Suppliers;
import com.google.common.io.Resources;
import com.lowagie.text.Chunk;
import com.lowagie.text.Font;
import com.lowagie.text.Paragraph;
import com.lowagie.text.pdf.BaseFont;
import java.awt.Color;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Sets each character in the first font that has it. A font is read only once a document needs it, since the last has 10 MB. */
final class PdfFonts {
    private final List<Supplier<BaseFont>> faces = Stream.of(
                    "font-fallback/LiberationSans-Regular.ttf",
                    "net/sf/jasperreports/fonts/dejavu/DejaVuSans.ttf",
                    "fonts/ttf/NotoSansSC/NotoSansSC-Regular.ttf")
            .<Supplier<BaseFont>>map(resource -> Suppliers.memoize(() -> load(resource)))
            .toList();

    Paragraph text(String words, float size, Color colour) {
        BaseFont current = faces.get(0).get();
        Paragraph paragraph = new Paragraph(size * 1.35f, "", new Font(current, size, Font.NORMAL, colour));
        StringBuilder run = new StringBuilder();
        for (int c : words.codePoints().toArray()) {
            boolean space = Character.isSpaceChar(c) || Character.isWhitespace(c);
            Optional<BaseFont> found = space
                    ? Optional.empty()
                    : faces.stream()
                            .map(Supplier::get)
                            .filter(face -> face.charExists(c))
                            .findFirst();
            if (found.isPresent() && !found.get().equals(current)) {
                paragraph.add(new Chunk(run.toString(), new Font(current, size, Font.NORMAL, colour)));
                run.setLength(0);
                current = found.get();
            }
            run.appendCodePoint(found.isPresent() ? c : space ? ' ' : '□');
        }
        paragraph.add(new Chunk(run.toString(), new Font(current, size, Font.NORMAL, colour)));
        return paragraph;
    }

    private static BaseFont load(String resource) {
        try {
            byte[] file = Resources.toByteArray(Resources.getResource(resource));
            return BaseFont.createFont(
                    resource, BaseFont.IDENTITY_H, BaseFont.EMBEDDED, BaseFont.NOT_CACHED, file, null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

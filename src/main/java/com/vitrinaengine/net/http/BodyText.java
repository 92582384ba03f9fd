package com.vitrinaengine.net.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.vitrinaengine.net.exchange.ResponseHead;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.CodingErrorAction;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jspecify.annotations.Nullable;

/** Turns a body into text as it streams by, in the character set that a browser would choose. */
public final class BodyText {
    /** How far into a page jsoup looks for a meta tag. */
    private static final int SNIFFED = 5 * 1024;

    private static final Pattern DECLARED = Pattern.compile("(?i)charset\\s*=\\s*[\"']?([a-z0-9][a-z0-9_.:-]*)");

    /** The WHATWG Encoding standard reads these labels as their wider successors. */
    private static final Map<String, String> SUCCESSORS = Map.ofEntries(
            Map.entry("ISO-8859-1", "windows-1252"),
            Map.entry("US-ASCII", "windows-1252"),
            Map.entry("ISO-8859-9", "windows-1254"),
            Map.entry("TIS-620", "x-windows-874"),
            Map.entry("GB2312", "GB18030"),
            Map.entry("GBK", "GB18030"),
            Map.entry("Shift_JIS", "windows-31j"),
            Map.entry("EUC-KR", "x-windows-949"),
            Map.entry("Big5", "Big5-HKSCS"));

    private final @Nullable String declared;
    private final Consumer<CharBuffer> reader;
    private final ByteBuffer bytes = ByteBuffer.allocate(SNIFFED);
    private final CharBuffer chars = CharBuffer.allocate(SNIFFED);
    private @Nullable CharsetDecoder decoder;

    /** @param declared the character set to use unless there is a byte-order mark */
    public BodyText(@Nullable String declared, Consumer<CharBuffer> reader) {
        this.declared = declared;
        this.reader = reader;
    }

    public static @Nullable String declaredIn(ResponseHead head) {
        Matcher charset = DECLARED.matcher(requireNonNullElse(head.header("content-type"), ""));
        if (!charset.find() || !Charset.isSupported(charset.group(1))) {
            return null;
        }
        return charset.group(1).equalsIgnoreCase("utf-16") ? "UTF-16LE" : charset.group(1);
    }

    public void read(ByteBuffer input) {
        while (input.hasRemaining()) {
            int count = Math.min(input.remaining(), bytes.remaining());
            bytes.put(input.slice(input.position(), count));
            input.position(input.position() + count);
            if (!bytes.hasRemaining()) {
                decode(false);
            }
        }
    }

    public void end() {
        decode(true);
    }

    private void decode(boolean last) {
        if (decoder == null) {
            decoder = charsetOf(bytes.array(), bytes.position(), declared)
                    .newDecoder()
                    .onMalformedInput(CodingErrorAction.REPLACE)
                    .onUnmappableCharacter(CodingErrorAction.REPLACE);
        }
        bytes.flip();
        CoderResult result;
        do {
            result = decoder.decode(bytes, chars.clear(), last);
            reader.accept(chars.flip());
        } while (result.isOverflow());
        bytes.compact();
    }

    /** The character set of a body, judged from its first {@code length} bytes and the one that its header declares. */
    public static Charset charsetOf(byte[] start, int length, @Nullable String declared) {
        // With a declared character set only a byte-order mark can matter, and none begins with an ASCII character.
        if (declared != null && length > 0 && start[0] > 0) {
            return successorOf(Charset.forName(declared));
        }
        int sniffed = Math.min(length, declared == null ? SNIFFED : 4);
        try {
            Charset found = Jsoup.parse(new ByteArrayInputStream(start, 0, sniffed), declared, "")
                    .charset();
            // A meta tag that could be read as ASCII is not in UTF-16, whatever it claims.
            if (declared == null && found.name().startsWith("UTF-") && length > 0 && start[0] > 0) {
                return UTF_8;
            }
            return successorOf(found);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Charset successorOf(Charset charset) {
        return Charset.forName(SUCCESSORS.getOrDefault(charset.name(), charset.name()));
    }
}

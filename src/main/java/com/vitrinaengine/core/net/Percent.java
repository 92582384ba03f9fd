package com.vitrinaengine.core.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.HexFormat;

/** Percent-encoding as URLs use it: a stray {@code %} is never an error. */
public final class Percent {
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private Percent() {}

    /** Escapes spaces, controls, everything beyond ASCII and the characters in {@code also}. */
    static String encode(String text, String also) {
        StringBuilder encoded = new StringBuilder(text.length());
        for (byte b : text.getBytes(UTF_8)) {
            append(encoded, b, also.indexOf(b) >= 0);
        }
        return encoded.toString();
    }

    public static byte[] decode(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        ByteArrayOutputStream decoded = new ByteArrayOutputStream(bytes.length);
        int i = 0;
        while (i < bytes.length) {
            boolean escape = isEscape(bytes, i);
            decoded.write(escape ? escaped(bytes, i) : bytes[i]);
            i += escape ? 3 : 1;
        }
        return decoded.toByteArray();
    }

    /**
     * One spelling for comparing paths. Escapes of the delimiters in {@code significant} stay escapes, since decoding
     * them would change the meaning; every other printable ASCII character is written plainly.
     */
    public static String normalise(String text, String significant) {
        byte[] bytes = text.getBytes(UTF_8);
        StringBuilder normal = new StringBuilder(bytes.length);
        int i = 0;
        while (i < bytes.length) {
            boolean escape = isEscape(bytes, i);
            byte b = escape ? escaped(bytes, i) : bytes[i];
            append(normal, b, b == '%' || (escape && significant.indexOf(b) >= 0));
            i += escape ? 3 : 1;
        }
        return normal.toString();
    }

    private static void append(StringBuilder to, byte b, boolean escape) {
        if (escape || b <= ' ' || b == 0x7F) {
            to.append('%').append(HEX.toHexDigits(b));
        } else {
            to.append((char) b);
        }
    }

    private static boolean isEscape(byte[] bytes, int at) {
        return bytes[at] == '%'
                && at + 2 < bytes.length
                && HexFormat.isHexDigit(bytes[at + 1])
                && HexFormat.isHexDigit(bytes[at + 2]);
    }

    private static byte escaped(byte[] bytes, int at) {
        return (byte) (HexFormat.fromHexDigit(bytes[at + 1]) << 4 | HexFormat.fromHexDigit(bytes[at + 2]));
    }
}

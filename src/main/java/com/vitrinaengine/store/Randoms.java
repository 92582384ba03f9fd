package com.vitrinaengine.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import java.security.MessageDigest;
import java.security.SecureRandom;

/** Unguessable ids and tokens. */
public final class Randoms {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final BaseEncoding LETTERS =
            BaseEncoding.base32().lowerCase().omitPadding();

    private Randoms() {}

    public static byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        RANDOM.nextBytes(bytes);
        return bytes;
    }

    public static String id(String prefix) {
        return prefix + "_" + LETTERS.encode(bytes(10));
    }

    public static String token() {
        return LETTERS.encode(bytes(25));
    }

    /** Compares two secrets in a time that does not reveal where they differ. */
    public static boolean isSame(String one, String other) {
        return MessageDigest.isEqual(one.getBytes(UTF_8), other.getBytes(UTF_8));
    }

    /** What is stored or compared in place of a token. */
    public static String digest(String token) {
        return Hashing.sha256().hashString(token, UTF_8).toString();
    }
}

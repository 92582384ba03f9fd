package com.vitrinaengine.accounts;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Preconditions;
import com.google.common.io.BaseEncoding;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.store.Randoms;
import java.text.Normalizer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.params.Argon2Parameters;

/** Argon2id hashes in the PHC string format, which carries its own parameters. */
public final class Passwords {
    private static final int MIN_LENGTH = 10;
    private static final int MAX_LENGTH = 1000;

    private static final int MEMORY_KIB = 19 * 1024;
    private static final int PASSES = 2;
    private static final Pattern STORED = Pattern.compile("\\$argon2id\\$v=19\\$m=(\\d+),t=(\\d+),p=1\\$(.+)\\$.+");
    private static final BaseEncoding BASE64 = BaseEncoding.base64().omitPadding();

    /**
     * Compared when there is no account. That takes as long as a real hash, so timing does not reveal which addresses
     * have an account.
     */
    static final String NOBODY = "$argon2id$v=19$m=" + MEMORY_KIB + ",t=" + PASSES + ",p=1$AAAAAAAAAAAAAAAAAAAAAA$AA";

    /** The memory cost of new hashes. Only tests lower it. */
    static volatile int memoryKib = MEMORY_KIB;

    private Passwords() {}

    public static String hash(String password) {
        return hash(password, "password");
    }

    public static String parse(String password) {
        return require(password, "password");
    }

    /** Accepts only hashes with our own cost parameters, since higher costs could exhaust the server. */
    public static String parseHash(String typed) {
        String hash = typed.strip();
        if (!hash.matches("\\$argon2id\\$v=19\\$m=" + memoryKib + ",t=" + PASSES
                + ",p=1\\$[A-Za-z0-9+/]{22}\\$[A-Za-z0-9+/]{43}")) {
            throw new InvalidInput("This is not a hash that Vitrina exported. Give a password instead.");
        }
        return hash;
    }

    static String hash(String password, String field) {
        return derive(require(password, field), memoryKib, PASSES, Randoms.bytes(16));
    }

    private static String require(String password, String field) {
        if (password.length() < MIN_LENGTH || password.length() > MAX_LENGTH) {
            throw InvalidInput.about(
                    field, "A password needs {0} to {1}.", MIN_LENGTH, Phrase.count(MAX_LENGTH, "character"));
        }
        return password;
    }

    public static boolean matches(String password, String stored) {
        Matcher parts = STORED.matcher(stored);
        Preconditions.checkState(parts.matches(), "A stored password hash is damaged");
        String derived = derive(
                password,
                Integer.parseInt(parts.group(1)),
                Integer.parseInt(parts.group(2)),
                BASE64.decode(parts.group(3)));
        return Randoms.isSame(derived, stored);
    }

    /** Synchronized, so that a flood of log-ins takes no more than one core and 19 MiB. */
    private static synchronized String derive(String password, int memory, int passes, byte[] salt) {
        Argon2BytesGenerator argon2 = new Argon2BytesGenerator();
        argon2.init(new Argon2Parameters.Builder(Argon2Parameters.ARGON2_id)
                .withMemoryAsKB(memory)
                .withIterations(passes)
                .withParallelism(1)
                .withSalt(salt)
                .build());
        byte[] hash = new byte[32];
        argon2.generateBytes(
                Normalizer.normalize(password, Normalizer.Form.NFKC).getBytes(UTF_8), hash);
        return "$argon2id$v=19$m=" + memory + ",t=" + passes + ",p=1$" + BASE64.encode(salt) + "$"
                + BASE64.encode(hash);
    }
}

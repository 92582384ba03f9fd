package com.vitrinaengine.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import com.google.common.primitives.Bytes;
import com.vitrinaengine.core.InvalidInput;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.GeneralSecurityException;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Encrypts signing keys and channel credentials under the master key, with AES-256-GCM. */
public final class Vault {
    static final String FILE = "master.key";
    private static final int NONCE = 12;

    private final SecretKeySpec key;

    private Vault(String base64, String source) {
        String text = base64.strip();
        byte[] bytes =
                BaseEncoding.base64().canDecode(text) ? BaseEncoding.base64().decode(text) : new byte[0];
        if (bytes.length != 32) {
            throw InvalidInput.of(
                    "{0} must hold 32 bytes in base64, as `openssl rand -base64 32` prints them.", source);
        }
        key = new SecretKeySpec(bytes, "AES");
    }

    /** @param given the value of VITRINA_MASTER_KEY; without it the key is a file, made at first use */
    public static Vault open(DataDirectory directory, Database database, @Nullable String given) {
        return directory.exclusively(() -> {
            Optional<byte[]> proof = database.read(handle -> handle.createQuery("SELECT key_proof FROM instance")
                    .mapTo(byte[].class)
                    .findOne());
            Path file = directory.path().resolve(FILE);
            if (given == null && !Files.exists(file)) {
                if (proof.isPresent()) {
                    throw InvalidInput.of(
                            "The master key is missing. Put the one that this database was made with in {0}, or in VITRINA_MASTER_KEY.",
                            file);
                }
                Path draft = directory.privateFile(FILE + ".new");
                String made = BaseEncoding.base64().encode(Randoms.bytes(32)) + "\n";
                Files.writeString(draft, made, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            }
            Vault vault = given == null
                    ? new Vault(Files.readString(file, ISO_8859_1), file.toString())
                    : new Vault(given, "VITRINA_MASTER_KEY");
            // If two servers start on a new database together, the first to store its proof decides the key.
            vault.unseal(proof.orElseGet(() -> database.write(handle -> handle.select(
                            "UPDATE instance SET key_proof = COALESCE(key_proof, ?) RETURNING key_proof",
                            (Object) vault.seal(new byte[1]))
                    .mapTo(byte[].class)
                    .one())));
            return vault;
        });
    }

    /** A secret that every server with this master key agrees on. */
    public String derive(String purpose) {
        return Hashing.hmacSha256(key).hashString(purpose, UTF_8).toString().substring(0, 40);
    }

    public byte[] seal(byte[] plain) {
        byte[] nonce = Randoms.bytes(NONCE);
        try {
            return Bytes.concat(nonce, cipher(Cipher.ENCRYPT_MODE, nonce).doFinal(plain));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    public byte[] unseal(byte[] sealed) {
        try {
            return cipher(Cipher.DECRYPT_MODE, sealed).doFinal(sealed, NONCE, sealed.length - NONCE);
        } catch (GeneralSecurityException e) {
            throw InvalidInput.of(
                    "The master key does not fit this database. Use the {0} or VITRINA_MASTER_KEY that it was made with.",
                    FILE);
        }
    }

    private Cipher cipher(int mode, byte[] nonce) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, key, new GCMParameterSpec(128, nonce, 0, NONCE));
        return cipher;
    }
}

package com.vitrinaengine.identity;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.vitrinaengine.store.Randoms;
import java.util.Base64;
import org.bouncycastle.math.ec.rfc8032.Ed25519;

/** An Ed25519 key pair, known by its RFC 7638 thumbprint. */
public final class SigningKey {
    private final byte[] seed;
    private final byte[] publicKey = new byte[Ed25519.PUBLIC_KEY_SIZE];
    private final String id;

    SigningKey(byte[] seed) {
        this.seed = seed.clone();
        Ed25519.generatePublicKey(seed, 0, publicKey, 0);
        // RFC 7638 hashes the JWK's required members, sorted and without spaces.
        String members = "{\"crv\":\"Ed25519\",\"kty\":\"OKP\",\"x\":\"" + x() + "\"}";
        id = base64Url(Hashing.sha256().hashString(members, UTF_8).asBytes());
    }

    static SigningKey generate() {
        return new SigningKey(Randoms.bytes(Ed25519.SECRET_KEY_SIZE));
    }

    public String id() {
        return id;
    }

    byte[] seed() {
        return seed.clone();
    }

    /** The public key, as a JWK writes it. */
    String x() {
        return base64Url(publicKey);
    }

    /** The signature of an RFC 9421 signature base, as a structured-field byte sequence. */
    String sign(String base) {
        byte[] message = base.getBytes(US_ASCII);
        byte[] signature = new byte[Ed25519.SIGNATURE_SIZE];
        Ed25519.sign(seed, 0, publicKey, 0, message, 0, message.length, signature, 0);
        return ':' + Base64.getEncoder().encodeToString(signature) + ':';
    }

    private static String base64Url(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}

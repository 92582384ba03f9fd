package com.vitrinaengine.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.BaseEncoding;
import com.vitrinaengine.store.Randoms;
import com.vitrinaengine.store.Vault;

/**
 * A form that comes back with an error must neither show nor lose a typed password. It carries each password encrypted,
 * in a hidden field that is valid only for the same field and the same session.
 */
public record TypedSecrets(Vault vault, String session) {
    /**
     * Followed by a field's name, these name the hidden field with its secret and the tick box that drops the secret.
     */
    public static final String KEPT = "kept:";

    public static final String DROP = "drop:";

    private static final BaseEncoding BASE64 = BaseEncoding.base64Url().omitPadding();

    String seal(String name, String secret) {
        String encrypted = BASE64.encode(vault.seal(secret.getBytes(UTF_8)));
        return signature(name, encrypted) + encrypted;
    }

    String open(String name, String carried) {
        int split = Math.min(signature(name, "").length(), carried.length());
        String encrypted = carried.substring(split);
        if (!Randoms.isSame(signature(name, encrypted), carried.substring(0, split))) {
            throw Form.outOfDate();
        }
        return new String(vault.unseal(BASE64.decode(encrypted)), UTF_8);
    }

    @Override
    public String toString() {
        return "TypedSecrets";
    }

    private String signature(String name, String encrypted) {
        return vault.derive("typed secret " + session + " " + name + " " + encrypted);
    }
}

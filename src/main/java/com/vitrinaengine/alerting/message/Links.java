package com.vitrinaengine.alerting.message;

import com.vitrinaengine.core.NotFound;
import com.vitrinaengine.store.Randoms;
import com.vitrinaengine.store.Vault;

/** The addresses that messages point to. */
public record Links(String origin, Vault vault) {

    /** The purpose of the link by which the reader of a message acknowledges its outages. */
    public static final String ACKNOWLEDGE = "acknowledge";

    /** A path that whoever holds it may act on, without logging in. */
    public String signed(String purpose, String id) {
        return "/" + purpose + "/" + id + "/" + signature(purpose, id);
    }

    /** A wrong signature and an unknown id get the same answer. */
    public void verify(String purpose, String id, String given) {
        if (!Randoms.isSame(signature(purpose, id), given)) {
            throw new NotFound("link");
        }
    }

    private String signature(String purpose, String id) {
        return vault.derive("link " + purpose + " " + id).substring(0, 32);
    }
}

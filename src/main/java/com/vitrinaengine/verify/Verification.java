package com.vitrinaengine.verify;

import com.vitrinaengine.core.Phrase;

/** The result of a verification, with its reason. */
public record Verification(Kind kind, Phrase why) {
    public enum Kind {
        VERIFIED,
        /** The signature or the address is wrong, or has expired. */
        INVALID,
        /** The keys or the DNS answer could not be obtained, so nothing is known either way. */
        UNVERIFIED
    }

    /** Ends a verification early. */
    static final class Stop extends Exception {
        private final transient Verification finding;

        private Stop(Kind kind, Phrase why) {
            super(why.toString(), null, false, false);
            finding = new Verification(kind, why);
        }

        Verification finding() {
            return finding;
        }
    }

    static Stop invalid(String why) {
        return new Stop(Kind.INVALID, Phrase.verbatim(why));
    }

    static Stop unverified(String why) {
        return unverified(Phrase.verbatim(why));
    }

    static Stop unverified(Phrase why) {
        return new Stop(Kind.UNVERIFIED, why);
    }
}

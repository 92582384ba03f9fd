package com.google.re2j;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.util.CodePointTrie;
import com.ibm.icu.util.MutableCodePointTrie;

/**
 * Replaces RE2/J's class of this name, which pom.xml leaves out of the jar.
 *
 * <p>RE2/J lists the cases of a letter by stepping from one to the next until it is back at the first. It takes each step
 * from a table of Unicode 6, or else from this class, where the original asks the JDK. Letters that were added since
 * need not lead back: U+1C80 leads to U+0412, and U+0412 and U+0432 only to each other, for ever. Here every step is one around a ring of
 * the letters that ICU folds alike, so it always leads back, and is the same on every JDK.
 */
final class Characters {
    /** Unicode has letters with case only in its first two planes. */
    static final int LAST_CASED = 0x1FFFF;

    /** The next letter in each letter's ring; 0 for a character without case. */
    private static final CodePointTrie NEXT = rings();

    private Characters() {}

    /** RE2/J calls this only to take the next step. */
    static int toLowerCase(int codePoint) {
        int next = NEXT.get(codePoint);
        return next == 0 ? codePoint : next;
    }

    /** RE2/J calls this only when {@link #toLowerCase} found no other case. */
    static int toUpperCase(int codePoint) {
        return codePoint;
    }

    private static CodePointTrie rings() {
        MutableCodePointTrie next = new MutableCodePointTrie(0, 0);
        for (int letter = 0; letter <= LAST_CASED; letter++) {
            int folded = UCharacter.foldCase(letter, UCharacter.FOLD_CASE_DEFAULT);
            if (folded != letter) {
                next.set(letter, next.get(folded) == 0 ? folded : next.get(folded));
                next.set(folded, letter);
            }
        }
        return next.buildImmutable(CodePointTrie.Type.FAST, CodePointTrie.ValueWidth.BITS_32);
    }
}

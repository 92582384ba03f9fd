package com.vitrinaengine.core;

import com.google.errorprone.annotations.CompileTimeConstant;

/** The caller may see the resource, but may not change it, or not in this way. */
public final class Forbidden extends Refusal {
    public Forbidden(@CompileTimeConstant String code, Object... arguments) {
        super(Phrase.of(code, arguments));
    }

    public Forbidden(Phrase message) {
        super(message);
    }
}

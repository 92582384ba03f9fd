package com.vitrinaengine.net.exchange;

import com.google.errorprone.annotations.CompileTimeConstant;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.Reason;

/** Carries a fault out of a parser, a decoder or a dialogue. */
public final class Failure extends Exception {
    private final transient Fault fault;

    public Failure(Reason reason, @CompileTimeConstant String message) {
        this(reason, Phrase.of(message));
    }

    public Failure(Reason reason, Phrase message) {
        super(null, null, false, false);
        fault = new Fault(reason, message);
    }

    public Fault fault() {
        return fault;
    }
}

package com.vitrinaengine.core;

/** The thing exists and may be seen, but not changed by this caller or in this way. */
public final class Forbidden extends RuntimeException {
    public Forbidden(String message) {
        super(message, null, false, false);
    }
}

package com.vitrinaengine.core;

/** The thing does not exist, or belongs to another workspace: the two must look the same. */
public final class NotFound extends RuntimeException {
    public NotFound(String kind) {
        super("There is no such " + kind + ".", null, false, false);
    }
}

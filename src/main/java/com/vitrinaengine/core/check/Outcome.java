package com.vitrinaengine.core.check;

/** The verdict of one check. */
public enum Outcome {
    UP,
    DOWN,
    /** Nothing was sent, because the site or the address policy forbids it. */
    BLOCKED,
    /** The fault is ours, so nothing is known about the site. */
    UNKNOWN
}

package com.vitrinaengine.core.check;

/** A part of the time that a check takes. Summaries store their sums in this order. */
public enum Phase {
    DNS,
    CONNECT,
    TLS,
    FIRST_BYTE,
    TRANSFER
}

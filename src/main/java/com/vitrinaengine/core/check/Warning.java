package com.vitrinaengine.core.check;

import com.vitrinaengine.core.Phrase;

/**
 * Something wrong that is no outage: the monitor is up, and loses no uptime. A result has at most one warning of each code.
 *
 * @param message a full sentence that quotes nothing of a body
 */
public record Warning(Code code, Phrase message) {
    /** A code's name is stored, and is sent to webhooks and by probes, so it can never be changed. */
    public enum Code {
        /** A text, JSON or header rule failed, and the monitor is set to warn of that. */
        RULE_FAILED,
        /** The registry has extended a domain by itself, which does not show that anyone has paid. */
        RENEWAL_UNCONFIRMED
    }
}

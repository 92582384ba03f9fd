package com.vitrinaengine.core.check;

import java.time.Instant;

/** When a monitor's certificate or domain expires. Warnings, lists and reports treat both alike. */
public record Expiry(Subject subject, Instant at) {
    /** Its name is stored, and is in reports. */
    public enum Subject {
        CERTIFICATE,
        DOMAIN
    }
}

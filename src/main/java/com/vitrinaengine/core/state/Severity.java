package com.vitrinaengine.core.state;

/** How badly a written incident affects a service, from the least to the worst. */
public enum Severity {
    /** The incident names the service, but only the checks determine its state. */
    AS_CHECKED,
    DEGRADED,
    PARTIAL_OUTAGE,
    MAJOR_OUTAGE
}

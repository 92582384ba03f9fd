package com.vitrinaengine.simulation;

/** How a monitored thing really is. */
enum Truth {
    HEALTHY,
    /** A job has missed a run, but Vitrina may not be able to tell yet. Either verdict is allowed. */
    DOUBTFUL,
    BROKEN
}

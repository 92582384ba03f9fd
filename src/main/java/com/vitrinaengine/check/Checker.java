package com.vitrinaengine.check;

import com.vitrinaengine.core.check.Observation;
import com.vitrinaengine.net.Egress;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Makes checks over the network. */
public interface Checker {
    /**
     * Makes one check through {@code egress}, and evaluates the answer for each of the job's twins. It must not block.
     * The future always completes normally, and with nothing if the check could not be made in time.
     */
    CompletableFuture<Optional<Observation>> run(Job job, Egress egress);
}

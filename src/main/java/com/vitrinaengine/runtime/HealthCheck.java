package com.vitrinaengine.runtime;

import com.vitrinaengine.core.Phrase;
import java.util.Optional;

/** Says whether the server's background work is getting done. */
public interface HealthCheck {
    /** Says which checks or alerts have stalled, if any. */
    Optional<Phrase> problem();
}

package com.vitrinaengine.check;

import com.vitrinaengine.core.input.Setting;
import java.util.List;
import java.util.Optional;

/**
 * A kind that takes no slots and no probes: a service in the server evaluates its monitors. They have no interval,
 * confirm_after, slow_after or locations to set.
 */
public abstract non-sealed class PassiveKind extends CheckKind {
    /** @param id also the scheme of its URLs */
    protected PassiveKind(String id, Description description, Setting... settings) {
        super(id, description, List.of(id), settings);
    }

    @Override
    public Optional<Checker> commandLineChecker() {
        return Optional.empty();
    }
}

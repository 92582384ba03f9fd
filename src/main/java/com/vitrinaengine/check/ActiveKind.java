package com.vitrinaengine.check;

import com.vitrinaengine.core.input.Setting;
import java.util.List;
import java.util.Optional;

/** A kind whose checks take slots in the schedule, and are made by the built-in probe or a remote one. */
public abstract non-sealed class ActiveKind extends CheckKind implements Checker {
    protected ActiveKind(String id, Description description, List<String> schemes, Setting... settings) {
        super(id, description, schemes, settings);
    }

    @Override
    public final Optional<Checker> commandLineChecker() {
        return Optional.of(this);
    }
}

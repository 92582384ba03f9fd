package com.vitrinaengine.monitors;

import com.vitrinaengine.accounts.Workspaces;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.net.Target;
import java.util.Optional;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** Keeps a workspace that may not ask the machine's resolver from adding monitors that would only be blocked. */
public final class ResolverGrant {
    private ResolverGrant() {}

    /** Why a workspace without the grant cannot have a monitor of this target. */
    public static Phrase refusal(Target target) {
        return Phrase.of(
                "Name a public name server to ask, like {0}. This workspace may ask this machine's resolver only if an instance administrator allows it.",
                target.toString().replaceFirst(":", "://9.9.9.9/"));
    }

    /** For the targets of monitors that are added or given another URL. */
    static void require(Handle handle, long workspace, Stream<Target> targets) {
        Optional<Target> asking = targets.filter(Target::asksResolver).findFirst();
        if (asking.isPresent() && !Workspaces.bySerial(handle, workspace).resolver()) {
            throw new InvalidInput("url", refusal(asking.get()));
        }
    }
}

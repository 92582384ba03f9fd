package com.vitrinaengine.app.options;

import com.google.common.base.Strings;
import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Time;
import java.io.PrintWriter;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The environment, clock and output streams of a command, which tests replace. */
public record ProcessContext(Map<String, String> environment, Time time, PrintWriter out, PrintWriter err) {
    /** The actor of commands. Whoever can open the instance's data is its administrator. */
    public static Actor actor() {
        return Actor.operator(System.getProperty("user.name") + " (command line)");
    }

    public ProcessContext withoutEnvironment() {
        return new ProcessContext(Map.of(), time, out, err);
    }

    /** An empty variable counts as unset. */
    @Nullable
    public String variable(String name) {
        return Strings.emptyToNull(environment.get(name));
    }

    /** Prints output that is meant for a file, and fails if it could not be written, as on a full disk. */
    public void print(String document) {
        out.print(document);
        if (out.checkError()) {
            throw new InvalidInput("The output could not be written whole. Is the disk full?");
        }
    }
}

package com.vitrinaengine.app.options;

import com.google.common.base.Strings;
import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Time;
import java.io.PrintWriter;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a command takes from outside its arguments. */
public record ProcessContext(Map<String, String> environment, Time time, PrintWriter out, PrintWriter err) {
    /** Whoever can open the instance's data administers it. */
    public static Actor actor() {
        return Actor.operator(System.getProperty("user.name") + " (command line)");
    }

    /** An empty variable counts as unset. */
    @Nullable
    public String variable(String name) {
        return Strings.emptyToNull(environment.get(name));
    }

    /** For output that is meant for a file, where a full disk must not pass for success. */
    public void print(String document) {
        out.print(document);
        if (out.checkError()) {
            throw new InvalidInput("The output could not be written whole. Is the disk full?");
        }
    }
}

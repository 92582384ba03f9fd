package com.vitrinaengine.optout;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Audit;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.core.net.OptOutScope;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Page;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** What administrators do with opt-outs. Nothing is ever erased: each decision is kept with who made it. */
public record OptOuts(Database database, Audit audit, StopList stopList, Time time) {
    static final int MAX_NOTE = 1000;

    /** Adds an opt-out from {@code url} or {@code host}, and an optional {@code note}. */
    public OptOut add(Actor actor, Node input) {
        Fields fields = new Fields(input, "An opt-out", List.of("url", "host", "note"));
        Optional<OptOutScope> url = fields.optional("url", OptOutScope::parse);
        Optional<OptOutScope> host = fields.optional("host", OptOutScope::parseHost);
        if (url.isPresent() == host.isPresent()) {
            throw new InvalidInput("Give either a url or a host.");
        }
        String note = fields.optional("note", OptOuts::parseNote).orElse(null);
        return add(actor, url.or(() -> host).orElseThrow(), note);
    }

    /** The opt-out takes effect at once. Adding a scope that is already active changes nothing. */
    public OptOut add(Actor actor, OptOutScope scope, @Nullable String note) {
        return change(actor, handle -> {
            OptOut entry = OptOutRows.live(handle, scope)
                    .orElseGet(() -> OptOutRows.insert(handle, scope, note, null, time.now(), null));
            OptOutRows.activate(handle, entry, actor.name(), time.now());
            return entry;
        });
    }

    public OptOut apply(Actor actor, String id) {
        return change(actor, handle -> {
            OptOut entry = OptOutRows.get(handle, id);
            if (entry.ended() != null) {
                throw InvalidInput.of(
                        "This opt-out was already {0}. Add a new one instead.",
                        Phrase.verbatim(Text.code(entry.stage())));
            }
            OptOutRows.activate(handle, entry, actor.name(), time.now());
            return entry;
        });
    }

    /** Declines a request, or removes an active opt-out so that checks resume. Either needs a reason. */
    public OptOut end(Actor actor, String id, @Nullable String reason) {
        return change(actor, handle -> {
            OptOut entry = OptOutRows.get(handle, id);
            if (entry.ended() != null) {
                throw InvalidInput.of("This opt-out was already {0}.", Phrase.verbatim(Text.code(entry.stage())));
            }
            if (reason == null || reason.isBlank()) {
                throw new InvalidInput("reason", "Give a reason. It is recorded with your name.");
            }
            OptOut.Stage stage = entry.stage() == OptOut.Stage.ACTIVE ? OptOut.Stage.REMOVED : OptOut.Stage.DECLINED;
            OptOutRows.end(handle, entry, stage, new OptOut.Decision(time.now(), actor.name(), parseNote(reason)));
            return entry;
        });
    }

    public OptOut get(Actor actor, String id) {
        actor.requireAdministrator();
        return database.read(handle -> OptOutRows.get(handle, id));
    }

    /** The requested or active opt-out with exactly this scope. */
    public Optional<OptOut> find(Actor actor, OptOutScope scope) {
        actor.requireAdministrator();
        return database.read(handle -> OptOutRows.live(handle, scope));
    }

    /** Newest first. */
    public Page<OptOut> list(Actor actor, Set<OptOut.Stage> stages, @Nullable String cursor) {
        actor.requireAdministrator();
        return database.read(handle -> OptOutRows.page(handle, stages, cursor));
    }

    public static String parseNote(String text) {
        if (text.length() > MAX_NOTE) {
            throw InvalidInput.of("The text is longer than the limit of {0}.", Phrase.count(MAX_NOTE, "character"));
        }
        return Text.clean(CharMatcher.whitespace().trimAndCollapseFrom(text, ' '), MAX_NOTE);
    }

    private OptOut change(Actor actor, Function<Handle, OptOut> work) {
        actor.requireAdministrator();
        OptOut changed = database.write(handle -> {
            OptOut entry = OptOutRows.get(handle, work.apply(handle).id());
            OptOut.Decision ended = entry.ended();
            String action = ended == null ? "opt_out.applied" : "opt_out.ended";
            String reason = ended == null ? "" : Strings.nullToEmpty(ended.reason());
            audit.recordForInstance(handle, actor, action, entry.scope().toString(), reason);
            return entry;
        });
        stopList.refresh();
        return changed;
    }
}

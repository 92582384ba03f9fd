package com.vitrinaengine.app.cli;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.vitrinaengine.app.options.CommonOptions;
import com.vitrinaengine.app.options.Converters;
import com.vitrinaengine.app.options.ProcessContext;
import com.vitrinaengine.app.server.Instance;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.net.OptOutScope;
import com.vitrinaengine.optout.OptOut;
import com.vitrinaengine.optout.OptOuts;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Page;
import java.time.temporal.ChronoUnit;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "opt-out",
        description = "Stop all requests to a URL or a host, or resume them. Works while the server runs.")
final class OptOutCommand extends Subcommand {

    /** What an opt-out covers: a word with a scheme or a path is a URL, and a bare name is a whole host. */
    static final class ScopeOptions {
        @Parameters(
                paramLabel = "TARGET",
                arity = "0..1",
                description = "A URL, or a bare host name for the whole host.")
        private @Nullable String word;

        @Option(names = "--url", paramLabel = "URL", description = "One URL, whatever its scheme or query.")
        private @Nullable String url;

        @Option(names = "--host", paramLabel = "HOST", description = "Every URL of a host.")
        private @Nullable String host;

        OptOutScope scope() {
            List<String> given =
                    Stream.of(word, url, host).filter(Objects::nonNull).toList();
            if (given.size() != 1) {
                throw new InvalidInput("Give one URL or one host.");
            }
            return host == null && given.get(0).contains("/")
                    ? OptOutScope.parse(given.get(0))
                    : OptOutScope.parseHost(given.get(0));
        }
    }

    @Command(
            name = "add",
            description = "Stop requests at once. This also applies a waiting request for the same thing.")
    void add(
            @Mixin ScopeOptions target,
            @Option(
                            names = {"--note", "--reason"},
                            paramLabel = "TEXT",
                            description = "Who asked, or why.")
                    @Nullable
                    String note,
            @Mixin CommonOptions common) {
        OptOutScope scope = target.scope();
        String cleaned = Converters.optional("--note", note, OptOuts::parseNote);
        try (Instance instance = Instance.openExisting(common, process())) {
            printEntry(instance.optOuts().add(ProcessContext.actor(), scope, cleaned));
        }
    }

    @Command(name = "list", description = "List the active opt-outs and the waiting requests.")
    void list(
            @Option(names = "--all", description = "Include those that were declined or removed.") boolean all,
            @Option(names = "--json", description = "Print one line of JSON each.") boolean json,
            @Mixin CommonOptions common) {
        try (Instance instance = Instance.openExisting(common, process())) {
            String cursor = null;
            do {
                Page<OptOut> page = instance.optOuts()
                        .list(ProcessContext.actor(), all ? EnumSet.allOf(OptOut.Stage.class) : OptOut.LIVE, cursor);
                page.items()
                        .forEach(
                                json
                                        ? entry -> print(Json.PUBLIC.writeValueAsString(entry.document()))
                                        : this::printEntry);
                cursor = page.next();
                if (page.total() == 0 && !json) {
                    print("There are no opt-outs.");
                }
            } while (cursor != null);
        }
    }

    @Command(name = "remove", description = "Resume requests, or decline a waiting request. TARGET may also be its id.")
    void remove(
            @Mixin ScopeOptions target,
            @Option(
                            names = "--reason",
                            paramLabel = "TEXT",
                            required = true,
                            description = "Why. It is recorded with your user name.")
                    String reason,
            @Mixin CommonOptions common) {
        try (Instance instance = Instance.openExisting(common, process())) {
            OptOuts optOuts = instance.optOuts();
            String id = target.word != null && target.word.matches("opt_[a-z2-7]+")
                    ? target.word
                    : optOuts.find(ProcessContext.actor(), target.scope())
                            .orElseThrow(() -> new InvalidInput(
                                    "There is no opt-out for exactly that. `vitrina opt-out list` shows them."))
                            .id();
            printEntry(optOuts.end(ProcessContext.actor(), id, reason));
        }
    }

    private void printEntry(OptOut entry) {
        OptOut.Decision decision = entry.ended() != null ? entry.ended() : entry.applied();
        String detail = decision != null
                ? "by " + decision.by() + " at " + decision.at().truncatedTo(ChronoUnit.SECONDS)
                        + (decision.reason() == null ? "" : ": " + decision.reason())
                        + (entry.sparesAlerts() && entry.ended() == null ? "; your own alerts still go there" : "")
                : "applies itself at " + requireNonNull(entry.appliesAt()).truncatedTo(ChronoUnit.SECONDS);
        print(entry.id() + "  " + Strings.padEnd(Text.code(entry.stage()), 11, ' ')
                + (entry.scope().wholeHost() ? "host " : "url  ") + entry.scope() + "  " + detail);
    }
}

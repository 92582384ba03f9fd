package com.vitrinaengine.heartbeats;

import static com.vitrinaengine.text.Words.t;

import com.vitrinaengine.api.ApiCall;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.state.State;
import com.vitrinaengine.monitors.Monitor;
import com.vitrinaengine.store.Page;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.Pages;
import gg.jte.Content;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A heartbeat's runs, on its page and in the API. */
public final class RunPages {
    /** The query parameter that pages through the runs on a monitor's page. */
    public static final String CURSOR = "runs";

    private static final int RUNS_SHOWN = 20;

    private final RunLog log;

    public record RunTable(PageRequest request, Page<Run> runs) {
        public State state(Run run) {
            return switch (run.outcome()) {
                case RUNNING -> State.PENDING;
                case SUCCEEDED -> State.UP;
                case FAILED -> State.DOWN;
                case UNFINISHED -> State.UNKNOWN;
            };
        }

        public String outcome(Run run) {
            return switch (run.outcome()) {
                case RUNNING -> t("Running");
                case SUCCEEDED -> t("Succeeded");
                case FAILED -> t("Failed");
                case UNFINISHED -> t("No end received");
            };
        }

        /** Whether the job could be timed, if only it signalled its start. */
        public boolean lacksStarts() {
            return runs.items().stream().anyMatch(run -> run.startedAt() == null && run.length() == null);
        }
    }

    /** Described in api/operations.yaml. */
    record RunDocument(
            Run.Outcome outcome,
            @Nullable Instant startedAt,
            @Nullable Instant endedAt,
            @Nullable Double runTimeMs,
            @Nullable Integer exitStatus,
            @Nullable Phrase message) {}

    RunPages(RunLog log) {
        this.log = log;
    }

    Content table(PageRequest request, Monitor monitor) {
        Page<Run> runs = log.page(monitor, request.query(CURSOR), RUNS_SHOWN, request.now());
        return Pages.part("heartbeats/runs", new RunTable(request, runs));
    }

    Page<RunDocument> documents(ApiCall call, Monitor monitor, Instant now) {
        if (!(monitor.spec().kind() instanceof HeartbeatCheck)) {
            throw new InvalidInput("Only a heartbeat has runs.");
        }
        return log.page(monitor, call.cursor(), Page.SIZE, now)
                .map(run -> new RunDocument(
                        run.outcome(), run.startedAt(), run.endedAt(), run.millis(), run.exitStatus(), run.failure()));
    }
}

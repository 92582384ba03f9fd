package com.vitrinaengine.check.tcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.vitrinaengine.check.CheckSettings;
import com.vitrinaengine.check.RuleFailure;
import com.vitrinaengine.check.WarningSettings;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.check.Evaluation;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.Outcome;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.core.net.HostTarget;
import com.vitrinaengine.net.exchange.Dialogue;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what a server sends unasked, until each monitor has found its texts. None of it outlives the check. */
final class Greeting implements Dialogue {
    private static final int MAX_BYTES = 4096;

    private final HostTarget target;
    private final List<CheckSettings> twins;
    private final ByteBuffer bytes = ByteBuffer.allocate(MAX_BYTES);

    /** By a twin's index, the timings at the moment when all of its texts had been found. */
    private final Map<Integer, Timings> satisfied = new HashMap<>();

    /** The timings at the latest bytes, which leave out the wait for a text that never came. */
    private @Nullable Timings greeted;

    private String text = "";
    private String lowerCase = "";

    Greeting(HostTarget target, List<CheckSettings> twins) {
        this.target = target;
        this.twins = twins;
    }

    @Override
    public Next connected(Timings soFar) {
        return search(soFar);
    }

    @Override
    public Next received(ByteBuffer more, Timings soFar) {
        bytes.put(more.slice(more.position(), Math.min(more.remaining(), bytes.remaining())));
        greeted = soFar;
        text = new String(bytes.array(), 0, bytes.position(), UTF_8);
        lowerCase = text.toLowerCase(Locale.ROOT);
        return search(soFar);
    }

    @Override
    public Phrase awaited() {
        return Phrase.of("waiting for the greeting");
    }

    /** @param fault why the connection ended before every text was found, if it did */
    List<Evaluation> evaluate(@Nullable Fault fault) {
        return IntStream.range(0, twins.size())
                .mapToObj(twin -> evaluate(twins.get(twin), satisfied.get(twin), fault))
                .toList();
    }

    private Evaluation evaluate(CheckSettings twin, @Nullable Timings timings, @Nullable Fault fault) {
        String endpoint = target.host() + ":" + target.port();
        if (timings != null) {
            return Evaluation.answered(
                    twin.texts(TcpCheck.CONTAINS).isEmpty()
                            ? Phrase.of("{0} accepted the connection.", endpoint)
                            : Phrase.of("{0} sent the expected greeting.", endpoint),
                    timings,
                    twin.timeout());
        }
        if (fault != null && (text.isEmpty() || fault.reason().outcome() != Outcome.DOWN)) {
            return Evaluation.of(fault);
        }
        List<RuleFailure> failures =
                missing(twin).map(wanted -> lacks(endpoint, wanted)).toList();
        if (!WarningSettings.rulesWarn(twin)) {
            return Evaluation.of(failures.get(0).fault());
        }
        Evaluation up = new Evaluation(null, Phrase.of("{0} accepted the connection.", endpoint), null, null, greeted);
        return RuleFailure.asWarnings(up, failures);
    }

    private RuleFailure lacks(String endpoint, String wanted) {
        Phrase lacks = Phrase.of(
                "{0} accepted the connection, but its greeting does not contain {1}.", endpoint, Text.quote(wanted));
        Phrase capped = bytes.hasRemaining() ? Phrase.NONE : Phrase.of("Reading stopped at the limit of 4 KiB.");
        return new RuleFailure("contains " + wanted, new Fault(Reason.TEXT_MISSING, lacks.then(capped)));
    }

    private Next search(Timings soFar) {
        for (int twin = 0; twin < twins.size(); twin++) {
            if (!satisfied.containsKey(twin)
                    && missing(twins.get(twin)).findAny().isEmpty()) {
                satisfied.put(twin, soFar);
            }
        }
        return satisfied.size() == twins.size() || !bytes.hasRemaining() ? Next.HANG_UP : Next.READ;
    }

    private Stream<String> missing(CheckSettings twin) {
        boolean anyCase = twin.flag(CheckSettings.IGNORE_CASE);
        return twin.texts(TcpCheck.CONTAINS).stream()
                .filter(wanted ->
                        anyCase ? !lowerCase.contains(wanted.toLowerCase(Locale.ROOT)) : !text.contains(wanted));
    }
}

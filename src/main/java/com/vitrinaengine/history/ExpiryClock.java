package com.vitrinaengine.history;

import com.google.common.collect.Comparators;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.TrustedTime;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Database;
import java.time.Duration;
import java.time.Instant;

/** The clock by which old data is erased. A forward step of the machine's clock does not move it, and so erases nothing early. See {@link TrustedTime}. */
public final class ExpiryClock implements Time {
    private static final long SAVE_EVERY_MILLIS = 60_000;

    private final Database database;
    private final Time time;
    private TrustedTime trusted;
    private long advancedAt;
    private long savedAt;

    public ExpiryClock(Database database, Time time) {
        this.database = database;
        this.time = time;
        advancedAt = time.steadyMillis();
        trusted = database.read(handle -> handle.select(
                                "SELECT trusted_at, clock_lead, clock_lead_since FROM instance WHERE trusted_at IS NOT NULL")
                        .map((row, context) -> new TrustedTime(
                                Columns.instant(row, "trusted_at"),
                                Duration.ofMillis(row.getLong("clock_lead")),
                                Columns.instant(row, "clock_lead_since")))
                        .findOne())
                .orElseGet(() -> TrustedTime.of(time.now()));
        save();
    }

    @Override
    public Instant now() {
        return Comparators.min(advance().at(), time.now());
    }

    @Override
    public long steadyMillis() {
        return time.steadyMillis();
    }

    public void saveIfDue() {
        if (time.steadyMillis() - savedAt >= SAVE_EVERY_MILLIS) {
            save();
        }
    }

    private synchronized TrustedTime advance() {
        long steady = time.steadyMillis();
        trusted = trusted.advance(Duration.ofMillis(steady - advancedAt), time.now());
        advancedAt = steady;
        return trusted;
    }

    private void save() {
        TrustedTime state = advance();
        database.update(handle -> handle.execute(
                "UPDATE instance SET trusted_at = ?, clock_lead = ?, clock_lead_since = ?",
                state.at(),
                state.lead().toMillis(),
                state.leadSince()));
        savedAt = time.steadyMillis();
    }
}

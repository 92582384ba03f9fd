package com.vitrinaengine.core.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Warning;
import com.vitrinaengine.core.check.WarningDocument;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/**
 * A monitor's warning of one code, as people see it.
 *
 * @param confirmedAt when its newest cause was confirmed
 * @param version changes when the warning gains or loses a cause, or ends and is raised anew, but not with the figures in
 *     its message. A page sends it back, so that nobody accepts a warning that they were not shown.
 */
public record OpenWarning(Warning.Code code, Phrase message, Instant since, Instant confirmedAt, String version) {
    /** @param causes at least one, and all of one code */
    static OpenWarning of(List<TrackedWarning> causes) {
        WarningDocument merged = WarningDocument.of(Lists.transform(causes, TrackedWarning::warning))
                .get(0);
        Hasher version = Hashing.sipHash24().newHasher().putString(merged.code().name(), UTF_8);
        causes.forEach(it -> version.putString(it.warning().cause(), UTF_8)
                .putLong(it.since().toEpochMilli()));
        Instant since = Collections.min(Lists.transform(causes, TrackedWarning::since));
        Instant confirmedAt =
                Collections.max(Lists.transform(causes, it -> requireNonNullElse(it.confirmedAt(), it.since())));
        return new OpenWarning(
                merged.code(),
                merged.message(),
                since,
                confirmedAt,
                version.hash().toString());
    }

    public WarningDocument document() {
        return new WarningDocument(code, message);
    }
}

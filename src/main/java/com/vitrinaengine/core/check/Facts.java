package com.vitrinaengine.core.check;

import com.vitrinaengine.core.input.Setting;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values that a check read from an answer, beside its verdict. No other part of an answer is kept.
 *
 * @param records of a DNS answer, sorted; empty if there are more than {@link #MAX_RECORDS}
 * @param httpVersion of an answer that was not in HTTP/1.1; history does not keep it
 */
public record Facts(
        List<String> records,
        @Nullable Instant domainExpiry,
        @Nullable String httpVersion) {
    public static final Facts NONE = new Facts(List.of(), null, null);
    public static final int MAX_RECORDS = Setting.MAX_RECORDS;
    public static final int MAX_RECORD_LENGTH = 4096;

    public Facts(List<String> records, @Nullable Instant domainExpiry) {
        this(records, domainExpiry, null);
    }
}

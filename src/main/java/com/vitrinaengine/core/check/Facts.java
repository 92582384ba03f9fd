package com.vitrinaengine.core.check;

import com.vitrinaengine.core.input.Setting;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a check was about, beside its verdict. These alone are kept of an answer.
 *
 * @param records of a DNS answer, sorted; none if there are more than can be expected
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

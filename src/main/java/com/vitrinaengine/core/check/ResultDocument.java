package com.vitrinaengine.core.check;

import com.google.common.collect.ImmutableMap;
import com.google.common.net.InetAddresses;
import com.vitrinaengine.core.Text;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A result in the one shape that the command line, the API and webhooks share. */
public final class ResultDocument {
    private static final DateTimeFormatter WITH_MILLIS =
            new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);

    private ResultDocument() {}

    public static Map<String, @Nullable Object> of(Result result) {
        Result.Finding finding = result.finding();
        Map<String, @Nullable Object> document = new LinkedHashMap<>();
        document.put("url", finding.url());
        document.put("at", WITH_MILLIS.format(result.at()));
        document.put("outcome", Text.code(result.outcome()));
        document.put("reason", finding.reason() == null ? null : Text.code(finding.reason()));
        document.put("message", finding.message());
        document.put("status", finding.status());
        document.put("location", finding.location());
        document.put("address", result.address() == null ? null : InetAddresses.toAddrString(result.address()));
        document.put("probe", finding.probe());
        document.put("timings_ms", timings(result.timings()));
        document.put(
                "certificate", finding.certificate() == null ? null : certificate(finding.certificate(), result.at()));
        return document;
    }

    private static Map<String, @Nullable Object> timings(Timings timings) {
        Map<String, @Nullable Object> document = new LinkedHashMap<>();
        document.put("dns", Timings.toMillis(timings.dns()));
        document.put("connect", Timings.toMillis(timings.connect()));
        document.put("tls", Timings.toMillis(timings.tls()));
        document.put("first_byte", Timings.toMillis(timings.firstByte()));
        document.put("total", Timings.toMillis(timings.total()));
        return document;
    }

    private static Map<String, Object> certificate(SiteCertificate certificate, Instant at) {
        Map<String, Object> document = new LinkedHashMap<>();
        document.put("subject", certificate.subject());
        document.put("issuer", certificate.issuer());
        document.put("not_after", certificate.notAfter().toString());
        document.put("days_left", certificate.daysLeft(at));
        document.put(
                "chain",
                certificate.chain().stream()
                        .map(link -> ImmutableMap.of(
                                "subject",
                                link.subject(),
                                "not_after",
                                link.expiry().toString()))
                        .toList());
        if (certificate.limitedBy() != null) {
            document.put("limited_by", certificate.limitedBy());
        }
        return document;
    }
}

package com.vitrinaengine.check.http;

import static com.google.common.base.Verify.verify;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.net.exchange.Exchange;
import java.util.List;

/** Reads the first line as a pattern and, if it is accepted, requires a verdict on the rest. */
public final class PatternFuzzer {

    private PatternFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) throws Exception {

        List<String> lines = List.of(new String(input, UTF_8).split("\n", 2));
        String rule;
        try {
            rule = Patterns.parse(lines.get(0));
        } catch (InvalidInput refused) {
            return;
        }
        new BodyRules(List.of(rule), List.of(), List.of())
                .judge(lines.get(lines.size() - 1), Exchange.Extent.WHOLE)
                .ifPresent(fault -> verify(fault.reason() != Reason.PROBE_FAULT, "%s", fault));
    }
}

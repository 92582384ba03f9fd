package com.vitrinaengine.check;

import static com.google.common.base.Verify.verify;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.net.Target;
import com.vitrinaengine.core.net.WebUrl;
import java.util.List;

/** Reads a URL of any kind, and requires its normal form to be stable. A second line is a redirect from it. */
public final class UrlFuzzer {

    private UrlFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) throws Exception {

        List<String> lines = List.of(new String(input, UTF_8).split("\n", 2));
        Target target;
        try {
            target = CheckKinds.parse(lines.get(0));
            if (lines.size() > 1 && target instanceof WebUrl page) {
                target = page.resolve(lines.get(1));
            }
        } catch (InvalidInput refused) {
            return;
        }
        verify(CheckKinds.restore(target.toString()).equals(target), "%s is restored as another", target);
        verify(target.toString().chars().allMatch(c -> c > ' ' && c < 0x7F), "%s is not printable ASCII", target);
    }
}

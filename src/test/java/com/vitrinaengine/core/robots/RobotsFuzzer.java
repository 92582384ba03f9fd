package com.vitrinaengine.core.robots;

import static com.google.common.base.Verify.verify;
import static java.nio.charset.StandardCharsets.UTF_8;

/** Reads a robots.txt, whose first line is also the path to ask about, and requires its rules to survive storage. */
public final class RobotsFuzzer {

    private RobotsFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) throws Exception {

        String text = new String(input, UTF_8);
        RobotsParser parser = new RobotsParser();
        parser.feed(text);
        RobotsRules rules = parser.finish(true);
        RobotsRules restored = RobotsRules.parse(rules.format());
        String path = "/" + text.lines().findFirst().orElse("");
        verify(restored.equals(rules), "%s is restored as %s", rules, restored);
        verify(rules.allows(path) || rules.rules().stream().anyMatch(rule -> !rule.allow()));
    }
}

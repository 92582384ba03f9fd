package com.vitrinaengine.config;

import static com.google.common.base.Verify.verify;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.vitrinaengine.core.InvalidInput;
import java.util.Map;

/** Reads a config and, if it is accepted, requires what is written of it to be accepted too. */
public final class ConfigFuzzer {

    private ConfigFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) throws Exception {

        Config config;
        try {
            config = Config.examine("config", input, Map.of());
        } catch (InvalidInput refused) {
            return;
        }
        ConfigWriter.Written written = ConfigWriter.write(config);
        Config again = Config.examine("export", written.yaml().getBytes(UTF_8), written.secrets());
        verify(again.monitors().equals(config.monitors()), "%s is read as other monitors", written);
    }
}

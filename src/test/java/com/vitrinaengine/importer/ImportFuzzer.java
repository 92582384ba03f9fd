package com.vitrinaengine.importer;

import static com.google.common.base.Verify.verify;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.vitrinaengine.config.Config;
import com.vitrinaengine.config.ConfigWriter;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.importer.translation.ImportPlan;
import com.vitrinaengine.monitors.spec.MonitorDefaults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Imports a file of any format, and requires the config that is printed for it to be valid. */
public final class ImportFuzzer {
    private static Path file;

    private ImportFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) throws Exception {

        ImportPlan plan;
        try {
            plan = Sources.read(Sources.at(List.of(Files.write(file, input))), Map.of(), MonitorDefaults.NONE);
        } catch (InvalidInput refused) {
            return;
        }
        ConfigWriter.Written written = ConfigWriter.write(plan.config());
        Config printed = Config.examine("export", written.yaml().getBytes(UTF_8), written.secrets());
        verify(printed.monitors().size() == plan.config().monitors().size());
    }

    public static void fuzzerInitialize() throws IOException {
        file = Files.createTempFile("fuzz", "");
    }
}

package com.vitrinaengine.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.vitrinaengine.app.options.ProcessContext;
import com.vitrinaengine.config.Config;
import com.vitrinaengine.config.ConfigWriter;
import com.vitrinaengine.store.FileErrors;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** For the commands that print a config. */
final class ConfigOutput {
    @Option(
            names = "--secrets",
            paramLabel = "FILE",
            description = "Write the values of the config's variables to this new, private file.")
    private @Nullable Path secrets;

    boolean writesSecrets() {
        return secrets != null;
    }

    void print(Config config, ProcessContext process) {
        ConfigWriter.Written written = ConfigWriter.write(config);
        if (secrets != null) {
            FileErrors.writePrivate(secrets, written.environmentFile().getBytes(UTF_8));
        } else if (!written.secrets().isEmpty()) {
            process.err().println("Secrets are written as variables. To get their values, add --secrets FILE.");
        }
        process.print(written.yaml());
    }
}

package com.vitrinaengine.app.cli;

import com.vitrinaengine.api.ConfigSchema;
import com.vitrinaengine.store.Json;
import picocli.CommandLine.Command;

@Command(name = "schema", description = "Print the config file's JSON Schema, for editors.")
final class SchemaCommand extends Subcommand implements Runnable {

    @Override
    public void run() {
        process()
                .print(Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(ConfigSchema.document()) + "\n");
    }
}

package com.vitrinaengine.app.cli;

import com.google.common.collect.Maps;
import com.vitrinaengine.config.ConfigApplier;
import com.vitrinaengine.config.ConfigFile;
import com.vitrinaengine.config.ConfigPlan;
import com.vitrinaengine.config.Variables;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.net.InstanceClient;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.JsonObject;
import com.vitrinaengine.store.Texts;
import java.net.URI;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** Sends a config to an instance's API. */
record ApplyClient(WebUrl server, String token, List<X509Certificate> extraRoots) {
    private static final Duration TIMEOUT = Duration.ofMinutes(5);

    ApplyClient {
        if (!server.isFitForSecrets()) {
            throw new InvalidInput("--server", "It must begin with https://, unless it is on loopback.");
        }
        if (!token.matches("[!-~]+")) {
            throw new InvalidInput("--token", "It must be one word of printable ASCII.");
        }
    }

    ConfigPlan apply(ConfigApplier.Request request) {
        InstanceClient.Response response = send(body(request));
        try {
            if (response.status() == 200) {
                return Json.PUBLIC.readValue(response.body(), ConfigPlan.class);
            }
            Optional<String> problem = response.problem();
            if (problem.isPresent()) {
                throw new InvalidInput(Phrase.verbatim(problem.get()));
            }
        } catch (JacksonException notOurs) {
            // Refused below.
        }
        throw InvalidInput.of(
                "{0} answered {1}, and not as Vitrina does. Check the URL and any proxy on the way.",
                server.origin(), response.status());
    }

    /** Only the environment variables that the files name are sent. */
    private static Map<String, @Nullable Object> body(ConfigApplier.Request request) {
        List<Map<String, String>> files = new ArrayList<>();
        Set<String> named = new HashSet<>();
        for (ConfigFile file : request.files()) {
            String text = Texts.decode(file.name(), file.content());
            files.add(Map.of("name", file.name(), "content", text));
            named.addAll(Variables.namedIn(text));
        }
        return new JsonObject()
                .with("files", files)
                .with("variables", Maps.filterKeys(request.variables(), named::contains))
                .with("workspace", request.workspace())
                .with("dry_run", request.dryRun())
                .with("prune", request.prune());
    }

    private InstanceClient.Response send(Object body) {
        try {
            return new InstanceClient(extraRoots, Duration.ofSeconds(10), TIMEOUT)
                    .post(URI.create(server.origin() + "/api/v1/apply"), token, Map.of(), body);
        } catch (InstanceClient.NoResponse e) {
            throw e.tlsFailed()
                    ? InvalidInput.of("TLS with {0} failed. For a private CA, use --ca-file.", server.origin())
                    : InvalidInput.of("{0} gave no answer. Applying again is safe.", server.origin());
        }
    }
}

package com.vitrinaengine.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.store.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Calls a server's pages and API. */
public record Client(String base, String token) {
    public static final String TOKEN = "test-token-0123456789abcdef0123456789";

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public record Answer(int status, java.net.http.HttpHeaders headers, String body) {
        public JsonNode json() {
            return Json.MAPPER.readTree(body);
        }

        public String text(String pointer) {
            return json().at(pointer).asString();
        }

        public String header(String name) {
            return headers.firstValue(name).orElse(null);
        }

        /** Fails unless the request succeeded: a refusal or a redirect would pass any test of what is absent. */
        public Answer ok() {
            assertThat(status).as(body).isBetween(200, 299);
            return this;
        }

        /** One member of every item of a list. Fails if the answer is no list. */
        public List<String> each(String pointer) {
            assertThat(ok().json().path("items").isArray()).as(body).isTrue();
            return json().path("items")
                    .valueStream()
                    .map(item -> item.at(pointer).asString())
                    .toList();
        }
    }

    public Client(String base) {
        this(base, TOKEN);
    }

    /** With a new token of this role. The workspace is its path in the API, or "" for this client's own. */
    public Client as(String workspace, String role) {
        return new Client(
                base,
                api("POST", workspace + "/tokens", Json.write(Json.object("name", role, "role", role)))
                        .text("/token"));
    }

    public Answer post(String path, Object... pairs) {
        return api("POST", path, Json.write(Json.object(pairs)));
    }

    public Answer get(String path) {
        return api("GET", path, null);
    }

    /** Creates something from alternating keys and values, and returns its id. */
    public String create(String path, Object... pairs) {
        Answer answer = api("POST", path, Json.write(Json.object(pairs)));
        assertThat(answer.status()).as(answer.body()).isEqualTo(201);
        return answer.text("/id");
    }

    public Answer patch(String path, Object... pairs) {
        return api("PATCH", path, Json.write(Json.object(pairs)));
    }

    public Answer api(String method, String path, String body) {
        return send(method, "/api/v1" + path, body, "Authorization", "Bearer " + token);
    }

    public Answer form(String path, Map<String, String> fields, String... headers) {
        return send(
                "POST",
                path,
                fields.entrySet().stream()
                        .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
                        .collect(Collectors.joining("&")),
                headers);
    }

    public Answer send(String method, String path, String body, String... headers) {
        return sendBytes(method, path, body == null ? null : body.getBytes(UTF_8), headers);
    }

    public Answer sendBytes(String method, String path, byte[] body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(base + path))
                .timeout(Duration.ofSeconds(30))
                .method(
                        method,
                        body == null
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofByteArray(body));
        try {
            HttpResponse<String> response = HTTP.send(
                    (headers.length == 0 ? request : request.headers(headers)).build(),
                    HttpResponse.BodyHandlers.ofString());
            // A page's no-break spaces look like any other spaces.
            boolean isPage =
                    response.headers().firstValue("Content-Type").orElse("").startsWith("text/html");
            return new Answer(
                    response.statusCode(),
                    response.headers(),
                    isPage ? response.body().replace('\u00A0', ' ') : response.body());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}

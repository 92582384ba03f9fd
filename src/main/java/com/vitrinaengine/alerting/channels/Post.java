package com.vitrinaengine.alerting.channels;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.io.BaseEncoding;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.net.exchange.Request;
import com.vitrinaengine.store.Json;
import java.net.URLEncoder;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A request to a service. */
public record Post(Request.Method method, WebUrl url, Map<String, String> headers, String body) {

    /** From alternating keys and values; a null value is left out. */
    public static Post json(WebUrl url, @Nullable Object... pairs) {
        return of(url, "application/json", Json.write(Maps.filterValues(Json.object(pairs), Objects::nonNull)));
    }

    /** A form, from the same pairs as {@link #json} takes. */
    public static Post form(WebUrl url, @Nullable Object... pairs) {
        StringJoiner form = new StringJoiner("&");
        Json.object(pairs).forEach((name, value) -> {
            if (value != null) {
                form.add(name + "=" + URLEncoder.encode(value.toString(), UTF_8));
            }
        });
        return of(url, "application/x-www-form-urlencoded", form.toString());
    }

    public static Post of(WebUrl url, String contentType, String body) {
        return new Post(Request.Method.POST, url, Map.of("Content-Type", contentType), body);
    }

    public Post with(String header, @Nullable String value) {
        return value == null
                ? this
                : new Post(
                        method,
                        url,
                        ImmutableMap.<String, String>builder()
                                .putAll(headers)
                                .put(header, value)
                                .buildOrThrow(),
                        body);
    }

    public Post withBearerToken(@Nullable String token) {
        return with("Authorization", token == null ? null : "Bearer " + token);
    }

    /** Adds nothing if there is no user. */
    public Post withBasicAuth(@Nullable String user, @Nullable String password) {
        return with(
                "Authorization",
                user == null ? null : "Basic " + BaseEncoding.base64().encode((user + ":" + password).getBytes(UTF_8)));
    }

    public Post asPut() {
        return new Post(Request.Method.PUT, url, headers, body);
    }

    @Override
    public String toString() {
        return method + " " + url.origin();
    }
}

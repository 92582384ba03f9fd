package com.vitrinaengine.api;

import com.google.common.base.Strings;
import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.config.InputBudget;
import com.vitrinaengine.config.JsonTree;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Page;
import com.vitrinaengine.store.Scratch;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.databind.node.ObjectNode;

/** One authenticated request, and the ways to answer it. */
public record ApiCall(Context context, Actor actor) {
    private static final int MAX_BODY_KIB = 256;

    static Optional<String> bearer(Context context) {
        return Optional.ofNullable(context.header("Authorization"))
                .filter(header -> header.regionMatches(true, 0, "Bearer ", 0, 7))
                .map(header -> header.substring(7).strip());
    }

    static HttpResponseException unauthorised(Context context, String why) {
        context.header("WWW-Authenticate", "Bearer");
        return new HttpResponseException(401, why);
    }

    public long workspace() {
        return actor.workspace();
    }

    public String id() {
        return path("id");
    }

    String path(String parameter) {
        return context.pathParam(parameter);
    }

    @Nullable
    public String cursor() {
        return query("cursor");
    }

    /** An empty parameter counts as absent. */
    <T> Optional<T> query(String name, Function<String, T> parser) {
        try {
            return Optional.ofNullable(query(name)).map(parser);
        } catch (InvalidInput e) {
            throw new InvalidInput(name, e.phrase());
        }
    }

    @Nullable
    String query(String name) {
        return Strings.emptyToNull(context.queryParam(name));
    }

    /** A request without a body is read as an empty object. */
    public Node body() {
        return parse(Bodies.read(context, MAX_BODY_KIB));
    }

    /**
     * Runs {@code work} on a body that may be large. A large body waits on disk until it is its
     * turn; see {@link LargeRequests}.
     */
    Object withLargeBody(int limitKib, Function<Node, Object> work) {
        long declared = context.req().getContentLengthLong();
        if (declared >= 0 && declared <= MAX_BODY_KIB * 1024) {
            byte[] bytes = Bodies.read(context, limitKib);
            return LargeRequests.inTurn(workspace(), declared, () -> work.apply(parse(bytes)));
        }
        try (Scratch scratch = Scratch.temporary()) {
            Path file = scratch.path().resolve("body");
            try (OutputStream out = Files.newOutputStream(file)) {
                Bodies.copy(context, limitKib, out);
            }
            return LargeRequests.inTurn(
                    workspace(), Files.size(file), () -> work.apply(parse(new InputBudget().read(file))));
        } catch (IOException | UncheckedIOException e) {
            throw new HttpResponseException(
                    507,
                    "The server's temporary directory is full or cannot be written, so the upload could not be stored.");
        }
    }

    private static Node parse(byte[] bytes) {
        try {
            return bytes.length == 0
                    ? Node.of(Map.of())
                    : JsonTree.read(Json.MAPPER.createParser(bytes), new InputBudget());
        } catch (StreamConstraintsException e) {
            throw InvalidInput.of(
                    "The body is nested more than {0} levels deep, or holds an overlong number or key.",
                    Json.MAX_DEPTH);
        } catch (JacksonException e) {
            TokenStreamLocation at = e.getLocation();
            throw InvalidInput.of(
                    "The body is not valid JSON, or repeats a key{0}",
                    at == null ? "." : " (line " + at.getLineNr() + ", column " + at.getColumnNr() + ").");
        }
    }

    void answer(Object document) {
        context.contentType("application/json").result(Json.PUBLIC.writeValueAsBytes(document));
    }

    void noContent() {
        context.status(204);
    }

    /** Sets the status 201 and the new item's location, and returns the document to answer with. */
    Object created(Object document) {
        return created(document, Map.of());
    }

    /** @param secrets members that are in this answer and in no later one */
    Object created(Object document, Map<String, String> secrets) {
        ObjectNode members = Json.PUBLIC.valueToTree(document);
        secrets.forEach(members::put);
        context.status(201)
                .header("Location", context.path() + "/" + members.path("id").asString());
        return members;
    }

    /** The requested page of a list that is wholly in memory, ordered by serial. */
    <T> Page<T> pageOf(List<T> all, ToLongFunction<T> serial) {
        long after = Page.position(cursor(), 0);
        return Page.of(
                all.stream().filter(item -> serial.applyAsLong(item) > after).toList(), all.size(), serial);
    }
}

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
        return context.pathParam("id");
    }

    /** An empty parameter counts as absent. */
    <T> Optional<T> query(String name, Function<String, T> parser) {
        try {
            return Optional.ofNullable(Strings.emptyToNull(context.queryParam(name)))
                    .map(parser);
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
     * Answers with the result of {@code work} on a body that may be large. A large body waits on disk until it is its
     * turn; see {@link LargeRequests}.
     */
    void okWithLargeBody(int limitKib, Function<Node, Object> work) {
        long declared = context.req().getContentLengthLong();
        if (declared >= 0 && declared <= MAX_BODY_KIB * 1024) {
            byte[] bytes = Bodies.read(context, limitKib);
            ok(LargeRequests.inTurn(workspace(), declared, () -> work.apply(parse(bytes))));
            return;
        }
        try (Scratch scratch = Scratch.temporary()) {
            Path file = scratch.path().resolve("body");
            try (OutputStream out = Files.newOutputStream(file)) {
                Bodies.copy(context, limitKib, out);
            }
            ok(LargeRequests.inTurn(
                    workspace(), Files.size(file), () -> work.apply(parse(new InputBudget().read(file)))));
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

    public void ok(Object document) {
        context.status(context.statusCode() == 201 ? 201 : 200)
                .contentType("application/json")
                .result(Json.PUBLIC.writeValueAsBytes(document));
    }

    void created(Object document) {
        created(document, Map.of());
    }

    /** @param secrets members that are in this answer and in no later one */
    void created(Object document, Map<String, String> secrets) {
        ObjectNode members = Json.PUBLIC.valueToTree(document);
        secrets.forEach(members::put);
        context.status(201)
                .header("Location", context.path() + "/" + members.path("id").asString());
        ok(members);
    }

    /** Answers with one page of a list that is wholly in memory, ordered by serial. */
    <T> void pageOf(List<T> all, ToLongFunction<T> serial, Function<T, Object> document) {
        long after = Page.position(query("cursor"), 0);
        page(
                Page.of(
                        all.stream()
                                .filter(item -> serial.applyAsLong(item) > after)
                                .toList(),
                        all.size(),
                        serial),
                document);
    }

    <T> void page(Page<T> page, Function<T, Object> document) {
        ok(new Page<>(page.items().stream().map(document).toList(), page.total(), page.next()));
    }
}

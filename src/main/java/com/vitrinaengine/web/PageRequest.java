package com.vitrinaengine.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.accounts.Workspace;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Randoms;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import io.javalin.http.UploadedFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A request by someone who is logged in.
 *
 * @param workspaces all that they may enter
 * @param demo whether this is the demo's instance
 */
public record PageRequest(
        Context context,
        String session,
        Actor actor,
        List<Workspace> workspaces,
        Form form,
        Instant now,
        boolean demo,
        LongSupplier countDown) {
    /** Tied to the workspace too, so that a form left open in one tab cannot act on the workspace entered in another. */
    public String csrf() {
        return Randoms.digest("csrf " + actor.workspace() + " " + session);
    }

    /** A new one for each form that is shown. */
    public String submission() {
        return Randoms.id("form");
    }

    /** How many of the workspace's monitors are down. */
    public long down() {
        return countDown.getAsLong();
    }

    public Workspace here() {
        return mayEnter(actor.workspace()).orElseThrow();
    }

    /** The workspace, if it is one of theirs. */
    public Optional<Workspace> mayEnter(long serial) {
        return workspaces.stream()
                .filter(candidate -> candidate.serial() == serial)
                .findAny();
    }

    public boolean mayEdit() {
        return actor.may(Role.EDITOR);
    }

    public @Nullable String query(String name) {
        return Strings.emptyToNull(context.queryParam(name));
    }

    /** This page's address with some parameters changed; a null value removes one. Paging starts again. */
    public String link(@Nullable Object... changes) {
        return linkTo(context.method().equals(HandlerType.GET) ? context.path() : "/", changes);
    }

    public String linkTo(String path, @Nullable Object... changes) {
        Map<String, @Nullable Object> parameters = new LinkedHashMap<>();
        context.queryParamMap().keySet().stream()
                .filter(name -> !name.equals("cursor"))
                .forEach(name -> parameters.put(name, query(name)));
        parameters.putAll(Json.object(changes));
        StringJoiner link = new StringJoiner("&", path + "?", "").setEmptyValue(path);
        parameters.forEach((name, value) -> {
            if (value != null) {
                link.add(URLEncoder.encode(name, UTF_8) + "=" + URLEncoder.encode(value.toString(), UTF_8));
            }
        });
        return link.toString();
    }

    /** With this page's parameters as they are, repeated ones too, after another. */
    public String linkToAll(String path, String parameter) {
        return path + "?" + parameter + "&" + Strings.nullToEmpty(context.queryString());
    }

    /** For a part of the page that refreshes itself. */
    public String self() {
        return link("cursor", query("cursor"));
    }

    public long workspace() {
        return actor.workspace();
    }

    public String id() {
        return context.pathParam("id");
    }

    public UploadedFile upload() {
        UploadedFile file = context.isMultipartFormData() ? context.uploadedFile("file") : null;
        if (file == null || file.size() == 0) {
            throw new InvalidInput("file", "Choose a file that is not empty.");
        }
        return file;
    }

    /** The start of the uploaded file. */
    public byte[] upload(int bytes) {
        try (InputStream in = upload().content()) {
            return in.readNBytes(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void submit(Supplier<String> action, Consumer<Form> again) {
        Pages.submit(context, form, action, again);
    }

    /**
     * For a form that edits something. The action is given what was typed, laid over how the thing stands now.
     *
     * @param present the form as it would be shown now
     */
    public void save(Form present, Function<Form, String> action, Consumer<Form> again) {
        Form merged = form.over(present);
        if (merged.hasError()) {
            context.status(409);
            again.accept(merged);
        } else {
            Pages.submit(context, merged, () -> action.apply(merged), again);
        }
    }

    /** For a form whose answer is a page that cannot be made again, such as one with a secret. See {@link OnceOnly}. */
    public <T> void reveal(Supplier<T> action, BiConsumer<Form, @Nullable T> page) {
        try {
            page.accept(Form.of(Map.of()), action.get());
        } catch (InvalidInput e) {
            context.status(422);
            page.accept(form.with(e), null);
        }
    }

    public void goTo(String path) {
        context.redirect(path, HttpStatus.SEE_OTHER);
    }

    public void render(String template, Object view) {
        Pages.render(context, template, view);
    }
}

package com.vitrinaengine.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Preferences;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.accounts.Workspace;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.statuspage.Logo;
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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A request by someone who is logged in.
 *
 * @param workspaces every workspace that the user may enter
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
        LongSupplier downCounter,
        Flashes flashes) {
    private static final Pattern PATH_PARAMETER = Pattern.compile("\\{(\\w+)}");

    /** Tied to the workspace too, so that a form can act on no other than the one that its page showed. */
    public String csrf() {
        return Randoms.digest("csrf " + actor.workspace() + " " + session);
    }

    /** A new id for each form that is rendered; see {@link OnceOnly}. */
    public String submission() {
        return Randoms.id("form");
    }

    PageRequest withForm(Form other) {
        return new PageRequest(context, session, actor, workspaces, other, now, demo, downCounter, flashes);
    }

    /** How many of the workspace's monitors are down. */
    public long downCount() {
        return downCounter.getAsLong();
    }

    public Workspace currentWorkspace() {
        return accessibleWorkspace(actor.workspace()).orElseThrow();
    }

    /** The workspace with this serial, if the user may enter it. */
    public Optional<Workspace> accessibleWorkspace(long serial) {
        return workspaces.stream()
                .filter(candidate -> candidate.serial() == serial)
                .findAny();
    }

    public boolean answersForm() {
        return context.method().equals(HandlerType.POST);
    }

    /** Whether the page being rendered answers a form that was refused. */
    public boolean isRefused() {
        return answersForm() && context.statusCode() != 200;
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
                .filter(name -> !name.equals("cursor") && !name.equals(TabWorkspace.PARAMETER))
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

    /** A link with one new parameter, followed by this page's whole query, repeated parameters included. */
    public String linkToAll(String path, String parameter) {
        return path + "?" + parameter + "&" + Strings.nullToEmpty(context.queryString());
    }

    /** This page's address with its paging cursor, for a part of the page that refreshes itself. */
    public String self() {
        return link("cursor", query("cursor"));
    }

    /** The named fields of the form as the input of a use case; see {@link Form#pick}. */
    public Node input(String... names) {
        return Node.of(form.pick(names));
    }

    public long workspace() {
        return actor.workspace();
    }

    public String id() {
        return context.pathParam("id");
    }

    /** A path with this request's path parameters in place of their names, such as {id}. */
    String fillIn(String path) {
        return PATH_PARAMETER
                .matcher(path)
                .replaceAll(name -> Matcher.quoteReplacement(context.pathParam(name.group(1))));
    }

    /** The workspace's language and time zone. */
    public Preferences preferences() {
        return currentWorkspace().preferences();
    }

    public UploadedFile upload() {
        UploadedFile file = context.isMultipartFormData() ? context.uploadedFile("file") : null;
        if (file == null || file.size() == 0) {
            throw new InvalidInput("file", "Choose a file that is not empty.");
        }
        return file;
    }

    /** The logo that was uploaded, or null if the form asks to remove the logo. */
    public @Nullable Logo uploadedLogo() {
        if (form.isTicked("remove")) {
            return null;
        }
        try (InputStream in = upload().content()) {
            return Logo.of(in.readNBytes(Logo.MAX_KIB * 1024 + 1));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void submit(Supplier<String> action, Consumer<Form> showAgain) {
        Pages.submit(context, form, action, showAgain);
    }

    /**
     * Submits a form that edits a stored item. The action gets the typed values merged with the stored ones.
     *
     * @param stored the form filled in with the values stored now
     */
    public void save(Form stored, Function<Form, String> action, Consumer<Form> showAgain) {
        Form merged = FormMerge.of(form, stored);
        if (merged.hasError()) {
            context.status(409);
            showAgain.accept(merged);
        } else {
            Pages.submit(context, merged, () -> action.apply(merged), showAgain);
        }
    }

    /** Submits a form whose answer is a page that cannot be made again, such as a new token's. See {@link OnceOnly}. */
    <T> void submitAndShow(Supplier<T> action, BiConsumer<Form, @Nullable T> page) {
        try {
            page.accept(Form.EMPTY, action.get());
        } catch (InvalidInput e) {
            context.status(422);
            page.accept(form.with(e), null);
        }
    }

    /** Says what this request did, on the page that it redirects to. */
    public void flash(Flash flash) {
        flashes.add(flash);
    }

    public void goTo(String path) {
        context.redirect(path, HttpStatus.SEE_OTHER);
    }

    public void render(String template, Object view) {
        Pages.render(context, template, view);
    }
}

package com.vitrinaengine.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.google.common.util.concurrent.Uninterruptibles;
import com.vitrinaengine.accounts.Submissions;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.store.Randoms;
import io.javalin.http.Context;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Makes form submissions idempotent. A form that is sent again with the same content, by a double click, a reload or
 * Back, gets the redirect that the first submission got. A page given in answer, such as a new token's, is kept for a
 * while at an address of its own, so that reloading it only shows it again.
 */
record OnceOnly(Submissions submissions) {
    /** The hidden field with a random id for each rendering of a form. */
    static final String FIELD = "submission";

    static final String PAGE_PATH = "/sent";

    private static final int WAIT_STEPS = 300;
    private static final Duration WAIT_STEP = Duration.ofMillis(100);

    void run(PageRequest request, Consumer<PageRequest> action) {
        if (request.form().value(FIELD).isEmpty()) {
            action.accept(request);
            return;
        }
        String key = key(request);
        String digest = digest(request, key);
        for (int step = 0; !submissions.begin(digest); step++) {
            Optional<String> location = submissions.location(digest);
            if (location.isPresent()) {
                request.goTo(location.get());
                return;
            }
            if (step == WAIT_STEPS) {
                throw new InvalidInput(
                        "This form was already sent, and its result is not known yet. Check whether it took effect before you send it again.");
            }
            Uninterruptibles.sleepUninterruptibly(WAIT_STEP);
        }
        try {
            action.accept(request);
        } catch (RuntimeException e) {
            submissions.forget(digest);
            throw e;
        }
        remember(request, key, digest);
    }

    /** The redirect of an earlier submission of this form, whose CSRF token is stale if it switched the workspace. */
    Optional<String> earlierRedirect(PageRequest request) {
        return submissions.location(digest(request, key(request)));
    }

    void showPage(PageRequest request) {
        byte[] page = submissions
                .page(digest(request, Strings.nullToEmpty(request.query("form"))))
                .orElse(null);
        if (page == null) {
            request.goTo(Pages.ownPath(request.query("then")));
        } else {
            request.context().contentType(Pages.HTML).result(page);
        }
    }

    private void remember(PageRequest request, String key, String digest) {
        Context context = request.context();
        String location = context.res().getHeader("Location");
        if (location != null) {
            submissions.end(digest, location, null);
        } else if (context.statusCode() == 200) {
            String kept = PAGE_PATH + "?form=" + URLEncoder.encode(key, UTF_8) + "&then="
                    + URLEncoder.encode(section(context.path()), UTF_8);
            submissions.end(digest, kept, requireNonNull(context.result()).getBytes(UTF_8));
            request.goTo(kept);
        } else {
            submissions.forget(digest);
        }
    }

    /** The path to redirect to once a kept page has expired. */
    private static String section(String path) {
        return path.startsWith("/accounts/") ? "/instance" : path.replaceFirst("(?<=.)/.*", "");
    }

    private static String key(PageRequest request) {
        return Randoms.digest(request.context().path() + "?" + request.context().queryString() + " "
                + request.form().content());
    }

    /** The session is part of the digest, so that no other session can read a kept page. */
    private static String digest(PageRequest request, String key) {
        return Randoms.digest(request.session() + " " + key);
    }
}

package com.vitrinaengine.web;

import static com.vitrinaengine.text.Words.t;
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
 * Gives a form one effect however often a double click or a reload sends it. Such a repeat gets the redirect that the first
 * submission got. Once the session has sent another form, or anything in the workspace has been changed, the first answer may
 * no longer be true, so the form acts again: Pause, Back, Resume, Back, Pause pauses.
 *
 * <p>A page given in answer, such as a new token's, is kept for a while at an address of its own, so that reloading it only
 * shows it again.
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
        Submissions.Submission submission = new Submissions.Submission(
                digest(request, key),
                digest(request, "session"),
                digest(request, "rendering " + request.form().value(FIELD)),
                request.workspace());
        if (!beginOrRedirect(request, submission)) {
            return;
        }
        try {
            // After Back, a form that edits shows what it last saved, and no longer what it was rendered with.
            action.accept(
                    request.form().shown().isEmpty()
                            ? request
                            : submissions
                                    .latestValues(submission)
                                    .map(saved ->
                                            request.withForm(request.form().withShown(saved)))
                                    .orElse(request));
        } catch (RuntimeException e) {
            submissions.forget(submission.digest());
            throw e;
        }
        remember(request, key, submission);
    }

    /** Returns false if the submission is a repeat, which is answered once the first has been handled. */
    private boolean beginOrRedirect(PageRequest request, Submissions.Submission submission) {
        for (int step = 0; !submissions.beginUnlessRepeat(submission); step++) {
            if (step == WAIT_STEPS) {
                throw new InvalidInput(
                        "This form was already sent, and its result is not known yet. Check whether it took effect before you send it again.");
            }
            Optional<String> location = submissions
                    .location(submission.digest())
                    .or(() -> {
                        Uninterruptibles.sleepUninterruptibly(WAIT_STEP);
                        return submissions.location(submission.digest());
                    });
            if (location.isPresent()) {
                request.goTo(location.get());
                request.flash(Flash.warning(t("This form had been sent already, so nothing more was done.")));
                request.flashes().storeUnlessOthersWait();
                return false;
            }
        }
        return true;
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

    private void remember(PageRequest request, String key, Submissions.Submission submission) {
        Context context = request.context();
        String location = context.res().getHeader("Location");
        if (location == null && context.statusCode() != 200) {
            submissions.forget(submission.digest());
            return;
        }
        submissions.markLatest(submission, request.form().shownAsSent());
        if (location != null) {
            submissions.end(submission.digest(), location, null);
        } else {
            String kept = PAGE_PATH + "?form=" + URLEncoder.encode(key, UTF_8) + "&then="
                    + URLEncoder.encode(section(context.path()), UTF_8);
            submissions.end(
                    submission.digest(), kept, requireNonNull(context.result()).getBytes(UTF_8));
            request.goTo(kept);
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

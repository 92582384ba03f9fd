package com.vitrinaengine.web;

import static com.vitrinaengine.text.Words.t;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import com.vitrinaengine.api.Bodies;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import java.nio.file.FileSystemException;
import java.util.LinkedHashMap;
import java.util.Map;

/** Reads the fields of a form that was sent. */
final class FormBody {
    /** Room for a box for each monitor in the preview of an import. */
    private static final int MAX_FIELDS = 12_000;

    private FormBody() {}

    static Map<String, String> read(Context context, int limitKib) {
        Map<String, String> values = new LinkedHashMap<>();
        try {
            org.eclipse.jetty.util.UrlEncoded.decodeTo(
                    new String(Bodies.read(context, limitKib), UTF_8), values::put, UTF_8, MAX_FIELDS);
        } catch (IllegalArgumentException | IllegalStateException e) {
            throw new HttpResponseException(400, t("The form's data is malformed."));
        }
        return values;
    }

    /** Reads the fields of an upload. The file itself is spooled to disk; its field holds its name and size. */
    static Map<String, String> readBesideFile(Context context, int limitMib) {
        long length = context.req().getContentLengthLong();
        if (length < 0 || length > (long) limitMib << 20) {
            throw new HttpResponseException(413, t("The upload is larger than the limit of {0} MiB.", limitMib));
        }
        Map<String, String> values = new LinkedHashMap<>(Map.of("file", ""));
        try {
            context.uploadedFile("file"); // sets the limits of the parser
            for (jakarta.servlet.http.Part part : context.req().getParts()) {
                values.put(
                        part.getName(),
                        part.getSubmittedFileName() == null
                                ? new String(part.getInputStream().readNBytes(1024), UTF_8)
                                : part.getSubmittedFileName() + " " + part.getSize());
            }
        } catch (Exception e) { // Javalin throws checked exceptions without declaring them.
            if (Throwables.getCausalChain(e).stream()
                    .anyMatch(it -> it instanceof FileSystemException
                            || String.valueOf(it.getMessage()).matches("(?s).*(No space left|quota exceeded).*"))) {
                throw new HttpResponseException(
                        507,
                        t(
                                "The server's temporary directory is full or cannot be written, so the upload could not be stored."));
            }
            throw new HttpResponseException(400, t("The form's data is malformed."));
        }
        return values;
    }
}

package com.vitrinaengine.api;

import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** Reads request bodies, refusing a large one before it is held in memory. */
public final class Bodies {

    private Bodies() {}

    public static byte[] read(Context context, int limitKib) {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        copy(context, limitKib, body);
        return body.toByteArray();
    }

    /**  A failure to write is thrown as {@link UncheckedIOException}. */
    static void copy(Context context, int limitKib, OutputStream to) {
        long limit = limitKib * 1024L;
        long length = 0;
        byte[] piece = new byte[8192];
        while (length <= limit && context.req().getContentLengthLong() <= limit) {
            int count = readPiece(context, piece);
            if (count < 0) {
                return;
            }
            length += count;
            try {
                to.write(piece, 0, count);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        throw new HttpResponseException(413, "The request is larger than the limit of " + limitKib + " KiB.");
    }

    private static int readPiece(Context context, byte[] piece) {
        try {
            return context.bodyInputStream().read(piece);
        } catch (IOException e) {
            throw new HttpResponseException(400, "The request's body did not arrive whole.");
        }
    }
}

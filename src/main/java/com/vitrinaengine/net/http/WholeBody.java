package com.vitrinaengine.net.http;

import com.vitrinaengine.net.exchange.ResponseHead;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.function.IntUnaryOperator;

/** Holds a body that Vitrina itself needs: a document, or a channel's answer. No monitored page is read with it. */
public final class WholeBody implements BodyReader {
    private final ByteArrayOutputStream body = new ByteArrayOutputStream();
    private final IntUnaryOperator limit;

    /** Reads the body of a 200 response, and of no other. */
    public WholeBody(int limit) {
        this(status -> status == 200 ? limit : 0);
    }

    /** @param limit how many bytes to read, given the status */
    public WholeBody(IntUnaryOperator limit) {
        this.limit = limit;
    }

    @Override
    public int begin(ResponseHead head) {
        return limit.applyAsInt(head.status());
    }

    @Override
    public void read(ByteBuffer bytes) {
        byte[] copy = new byte[bytes.remaining()];
        bytes.get(copy);
        body.writeBytes(copy);
    }

    public byte[] bytes() {
        return body.toByteArray();
    }
}

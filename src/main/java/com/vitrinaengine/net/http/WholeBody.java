package com.vitrinaengine.net.http;

import com.vitrinaengine.net.exchange.ResponseHead;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;

/** Holds the body of a 200 response, for a document that Vitrina itself needs. No monitored page is read with it. */
public final class WholeBody implements BodyReader {
    private final ByteArrayOutputStream body = new ByteArrayOutputStream();
    private final int limit;

    public WholeBody(int limit) {
        this.limit = limit;
    }

    @Override
    public int begin(ResponseHead head) {
        return head.status() == 200 ? limit : 0;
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

package com.vitrinaengine.net.smtp;

import com.google.common.io.ByteStreams;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.Socket;
import org.jspecify.annotations.Nullable;

/** A socket whose input ends after 1 MiB. The mail library would gather an endless reply in memory. */
final class LimitedSocket extends Socket {
    private static final int MAX_BYTES = 1 << 20;

    private @Nullable InputStream input;

    LimitedSocket() {
        super(Proxy.NO_PROXY);
    }

    @Override
    public InputStream getInputStream() throws IOException {
        if (input == null) {
            input = ByteStreams.limit(super.getInputStream(), MAX_BYTES);
        }
        return input;
    }
}

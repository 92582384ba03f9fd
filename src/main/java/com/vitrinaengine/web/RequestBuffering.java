package com.vitrinaengine.web;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Longs;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.Scheduler;
import org.jspecify.annotations.Nullable;

/**
 * Keeps slow clients from holding the web server's threads. A request is handled once its body has arrived, or more
 * of the body than an anonymous form may hold. Routes that read further have authenticated the caller, and only a few
 * may do so at once. Every body has a deadline.
 */
final class RequestBuffering extends Handler.Wrapper {
    private static final int BUFFERED_BYTES = 64 * 1024;
    private static final long DEADLINE_SECONDS = 20;
    /** The deadline of a long body is extended by the time that the body takes at this rate. */
    private static final long SLOWEST_BYTES_PER_SECOND = 50_000;

    private static final int MAX_DISCARDED = 2 << 20;

    private final Semaphore longBodies = new Semaphore(24);

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        if (request.getLength() <= 0 && !request.getHeaders().contains(HttpHeader.TRANSFER_ENCODING)) {
            return super.handle(request, response, callback);
        }
        new Buffered(request, response, callback).fill();
        return true;
    }

    private final class Buffered extends Request.Wrapper {
        private final Response response;
        private final Callback callback;
        private final ByteArrayOutputStream start = new ByteArrayOutputStream();
        private volatile Scheduler.Task deadline;
        private volatile boolean whole;
        private volatile boolean replayed;
        private long discarded;

        Buffered(Request request, Response response, Callback callback) {
            super(request);
            this.response = response;
            this.callback = callback;
            deadline = expireIn(DEADLINE_SECONDS);
        }

        /** Returns as soon as there is nothing to read, and is called again when there is. */
        void fill() {
            while (!whole && start.size() <= BUFFERED_BYTES) {
                Content.Chunk chunk = next();
                if (chunk == null) {
                    // On another thread: Jetty makes one callback at a time, so a route that read more of the body from
                    // inside this callback would wait for ever.
                    super.demand(() -> getComponents().getExecutor().execute(this::fill));
                    return;
                }
                if (Content.Chunk.isFailure(chunk)) {
                    deadline.cancel();
                    Response.writeError(getWrapped(), response, callback, 408);
                    return;
                }
                start.writeBytes(BufferUtil.toArray(chunk.getByteBuffer()));
                chunk.release();
            }
            dispatch();
        }

        @Override
        public Content.@Nullable Chunk read() {
            if (replayed) {
                return whole ? Content.Chunk.EOF : next();
            }
            replayed = true;
            return Content.Chunk.from(ByteBuffer.wrap(start.toByteArray()), whole);
        }

        @Override
        public void demand(Runnable onContent) {
            if (whole || !replayed) {
                getComponents().getExecutor().execute(onContent);
            } else {
                super.demand(onContent);
            }
        }

        /** The part of the body that a route leaves unread is consumed by {@link #discard}. */
        @Override
        public boolean consumeAvailable() {
            return whole;
        }

        private void dispatch() {
            boolean more = !whole;
            Callback finish = Callback.from(this::discard, failure -> {
                deadline.cancel();
                callback.failed(failure);
            });
            if (more && !longBodies.tryAcquire()) {
                response.setStatus(503);
                response.write(true, null, finish);
                return;
            }
            try {
                if (more && deadline.cancel()) {
                    deadline = expireIn(DEADLINE_SECONDS
                            + Longs.constrainToRange(getLength(), 0, (long) PageRouter.MAX_UPLOAD_MIB << 20)
                                    / SLOWEST_BYTES_PER_SECOND);
                }
                if (!requireNonNull(getHandler()).handle(this, response, finish)) {
                    Response.writeError(this, response, finish, 404);
                }
            } catch (Exception e) {
                finish.failed(e);
            } finally {
                longBodies.release(more ? 1 : 0);
            }
        }

        /** Closing on a client that is still sending resets the connection, and it may never see the answer. */
        private void discard() {
            while (!whole && getLength() <= MAX_DISCARDED && discarded <= MAX_DISCARDED) {
                Content.Chunk chunk = next();
                if (chunk == null) {
                    super.demand(this::discard);
                    return;
                }
                if (Content.Chunk.isFailure(chunk)) {
                    break;
                }
                discarded += chunk.remaining();
                chunk.release();
            }
            deadline.cancel();
            callback.succeeded();
        }

        private Content.@Nullable Chunk next() {
            Content.Chunk chunk = super.read();
            if (chunk != null && chunk.isLast() && !Content.Chunk.isFailure(chunk)) {
                whole = true;
                deadline.cancel();
            }
            return chunk;
        }

        private Scheduler.Task expireIn(long seconds) {
            Request request = getWrapped();
            return request.getComponents()
                    .getScheduler()
                    .schedule(
                            () -> request.getConnectionMetaData()
                                    .getConnection()
                                    .getEndPoint()
                                    .close(new TimeoutException()),
                            seconds,
                            TimeUnit.SECONDS);
        }
    }
}

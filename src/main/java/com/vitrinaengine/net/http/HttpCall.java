package com.vitrinaengine.net.http;

import static java.util.Objects.requireNonNull;

import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.net.Egress;
import com.vitrinaengine.net.EgressLoop;
import com.vitrinaengine.net.connect.Call;
import com.vitrinaengine.net.exchange.Exchange;
import com.vitrinaengine.net.exchange.Failure;
import com.vitrinaengine.net.exchange.Request;
import com.vitrinaengine.net.exchange.ResponseHead;
import io.netty.channel.Channel;
import io.netty.handler.ssl.ApplicationProtocolNames;
import io.netty.handler.ssl.SslHandler;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A call that writes at most one HTTP request, and reads its response. */
public final class HttpCall extends Call implements ResponseParser.Listener {
    private final BodyReader reader;
    private final ResponseParser parser = new ResponseParser(this);
    private @Nullable Http2Stream http2;
    private @Nullable ResponseHead head;
    private @Nullable Body body;

    public HttpCall(Egress.Shared shared, EgressLoop egressLoop, Request request, BodyReader reader) {
        super(shared, egressLoop, request, true);
        this.reader = reader;
    }

    @Override
    protected void begin(Channel connection) {
        SslHandler tls = connection.pipeline().get(SslHandler.class);
        if (tls == null || !ApplicationProtocolNames.HTTP_2.equals(tls.applicationProtocol())) {
            whenDue(() -> write(connection, RequestWriter.write(request, shared.signer())));
            return;
        }
        Http2Stream stream = new Http2Stream(
                connection,
                this,
                this,
                step -> afterSending(() -> {
                    if (step.run()) {
                        complete();
                    }
                }));
        http2 = stream;
        whenDue(() -> {
            stopwatch.sent();
            stream.send(request, RequestWriter.headers(request, shared.signer()));
        });
    }

    @Override
    protected void received(ByteBuffer bytes) throws Failure {
        if (parser.feed(bytes)) {
            complete();
        }
    }

    @Override
    protected void closed() throws Failure {
        if (!begun()) {
            fail(hungUp(Phrase.of("closed it")));
            return;
        }
        if (http2 != null) {
            throw Http2Stream.cutOff();
        }
        parser.closed();
        complete();
    }

    @Override
    protected Optional<Fault> broken() {
        return begun()
                ? Optional.of((http2 == null ? parser.cutOff(Phrase.of("broken")) : Http2Stream.cutOff()).fault())
                : Optional.empty();
    }

    @Override
    protected Phrase phase() {
        return !begun()
                ? Phrase.of("waiting for the first byte of the answer")
                : head == null ? Phrase.of("waiting for the end of the headers") : Phrase.of("while reading the body");
    }

    @Override
    protected Exchange conclude(Exchange bare) {
        Exchange.Reading reading = body == null ? Exchange.Reading.WHOLE : body.reading();
        if (body != null) {
            body.close();
        }
        return bare.with(head, reading);
    }

    @Override
    protected boolean isAnswered() {
        return head != null;
    }

    @Override
    public void responseBegins() {
        stopwatch.firstByte();
    }

    @Override
    public boolean wantsHeader(String name) {
        return reader.wantsHeader(name);
    }

    @Override
    public boolean head(ResponseHead received) throws Failure {
        head = received;
        int limit = reader.begin(received);
        body = limit == 0 ? null : new Body(received, reader, limit);
        return body != null;
    }

    @Override
    public boolean body(ByteBuffer bytes) throws Failure {
        countBody(bytes.remaining());
        return requireNonNull(body).accept(bytes);
    }

    private boolean begun() {
        return http2 == null ? parser.begun() : http2.begun();
    }

    private void complete() throws Failure {
        if (head == null) {
            throw Http2Stream.cutOff();
        }
        if (body != null) {
            body.end();
        }
        finish(null);
    }
}

package com.vitrinaengine.alerting.channels;

import com.vitrinaengine.core.input.Setting;
import java.util.concurrent.CompletableFuture;

/** A service that takes a message in one request. */
public abstract class HttpChannelType extends ChannelType {

    protected HttpChannelType(String code, String title, Advice advice, Setting... settings) {
        super(code, title, DeliveryMode.DIGEST, advice, settings);
    }

    protected abstract Post post(ChannelSettings settings, Message message);

    @Override
    public CompletableFuture<SendResult> send(ChannelSettings settings, Message message, ChannelTransport transport) {
        return transport.send(post(settings, message), advice()).thenApply(ServiceResponse::result);
    }
}

package com.vitrinaengine.alerting.channels.types;

import com.vitrinaengine.alerting.channels.ChannelSettings;
import com.vitrinaengine.alerting.channels.ChannelTransport;
import com.vitrinaengine.alerting.channels.ChannelType;
import com.vitrinaengine.alerting.channels.Message;
import com.vitrinaengine.alerting.channels.SendResult;
import com.vitrinaengine.core.input.Setting;
import java.util.concurrent.CompletableFuture;

/** A service that takes a message in one request. */
abstract class HttpChannelType extends ChannelType {

    private final Advice advice;

    HttpChannelType(String code, String title, Advice advice, Setting... settings) {
        super(code, title, DeliveryMode.DIGEST, settings);
        this.advice = advice;
    }

    abstract Post post(ChannelSettings settings, Message message);

    @Override
    public CompletableFuture<SendResult> send(ChannelSettings settings, Message message, ChannelTransport transport) {
        return post(settings, message).send(transport, advice).thenApply(ServiceResponse::result);
    }
}

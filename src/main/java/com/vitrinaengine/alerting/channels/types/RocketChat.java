package com.vitrinaengine.alerting.channels.types;

import com.vitrinaengine.alerting.channels.ChannelSettings;
import com.vitrinaengine.alerting.channels.Message;

/** Rocket.Chat's Markdown has no dependable escapes: a backslash before a bracket begins a formula. A message holds 5,000 characters. */
final class RocketChat extends HttpChannelType {
    private static final Advice ADVICE = Advice.NONE
            .on(
                    "The webhook has been deleted, or its URL is incomplete. Make a new one.",
                    "Invalid integration id or token")
            .on(
                    "The channel does not exist, or the webhook may not post in it.",
                    "invalid-channel",
                    "error-not-allowed");

    RocketChat() {
        super("rocketchat", "Rocket.Chat", ADVICE, CommonSettings.secretUrl("The URL of an incoming webhook."));
    }

    @Override
    Post post(ChannelSettings settings, Message message) {
        String text = "#### " + Markup.lookalikes(message.title(400)) + "\n" + message.text(3500, Markup::lookalikes)
                + "\n" + message.links(Markup::markdown);
        // With parseUrls, the server would fetch each URL for a preview, the failing site's too.
        return Post.json(settings.url()).put("text", text).put("parseUrls", false);
    }
}

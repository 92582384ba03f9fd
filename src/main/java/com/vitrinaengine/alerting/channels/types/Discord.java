package com.vitrinaengine.alerting.channels.types;

import com.vitrinaengine.alerting.channels.ChannelSettings;
import com.vitrinaengine.alerting.channels.Message;
import com.vitrinaengine.core.net.WebUrl;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** One embed: its title holds 256 characters, and its description 4,096. */
final class Discord extends HttpChannelType {

    private static final Pattern MARKDOWN = Pattern.compile("[\\\\`*_~|\\[\\]()<>#]|:(?=[\\w+-]+:)|(?m)^[-+]");
    private static final Advice ADVICE = Advice.NONE
            .on("The webhook has been deleted, or its URL is incomplete. Make a new one.", "10015", "50027")
            .on("The channel or the thread does not exist.", "10003")
            .on("The thread is archived or locked.", "50083", "160005")
            .on("A forum channel needs a thread. Add ?thread_id=… to the URL.", "220001");

    Discord() {
        super(
                "discord",
                "Discord",
                ADVICE,
                CommonSettings.secretUrl("The URL of a channel's webhook. Add ?thread_id=… for a thread."));
    }

    @Override
    Post post(ChannelSettings settings, Message message) {
        // The URL that Discord gives has no version, and so means v6, which counts its waits in milliseconds.
        WebUrl url = settings.url()
                .withTarget(settings.url().target().replaceFirst("^/api(/v\\d+)?/webhooks/", "/api/v10/webhooks/"));
        String links = "\n" + message.links(Markup::markdown);
        int colour = switch (message.tone()) {
            case BAD -> 0xC2271D;
            case WARNING -> 0xE09B2D;
            case NEUTRAL -> 0x8A92A1;
            case GOOD -> 0x11753F;
        };
        String description = message.text(4096 - links.length(), Discord::escape) + links;
        Object embed = Map.of("title", escape(message.title(256)), "description", description, "color", colour);
        // Unless asked to wait, Discord answers before it knows whether the message was saved.
        if (!url.target().contains("wait=")) {
            url = url.withTarget(url.target() + (url.target().contains("?") ? "&" : "?") + "wait=true");
        }
        return Post.json(url)
                .put("allowed_mentions", Map.of("parse", List.of()))
                .put("embeds", List.of(embed));
    }

    private static String escape(String text) {
        return Markup.aroundUrls(text, plain -> MARKDOWN.matcher(plain).replaceAll("\\\\$0"));
    }
}

package com.vitrinaengine.alerting.discord;

import com.vitrinaengine.alerting.channel.HttpService;
import com.vitrinaengine.alerting.channel.Markup;
import com.vitrinaengine.alerting.channel.Message;
import com.vitrinaengine.alerting.channel.Post;
import com.vitrinaengine.alerting.channel.Setting;
import com.vitrinaengine.alerting.channel.Settings;
import com.vitrinaengine.core.net.WebUrl;
import java.util.List;
import java.util.Map;

/** One embed: its title holds 256 characters, and its description 4,096. */
public final class Discord extends HttpService {

    public Discord() {
        super("discord", "Discord", Setting.hook("The URL of a channel's webhook. Add ?thread_id=… for a thread."));
    }

    @Override
    protected Post post(Settings settings, Message message) {
        WebUrl url = settings.url();
        String links = "\n" + message.links(link -> "[" + link.label() + "](" + link.url() + ")");
        int colour = switch (message.tone()) {
            case BAD -> 0xC2271D;
            case WARNING -> 0xE09B2D;
            case NEUTRAL -> 0x8A92A1;
            case GOOD -> 0x11753F;
        };
        // Unless asked to wait, Discord answers before it knows whether the message was saved.
        return Post.json(
                url.target().contains("wait=")
                        ? url
                        : url.withTarget(url.target() + (url.target().contains("?") ? "&" : "?") + "wait=true"),
                "allowed_mentions",
                Map.of("parse", List.of()),
                "embeds",
                List.of(Map.of(
                        "title",
                        Markup.markdown(message.title(256)),
                        "description",
                        message.text(4096 - links.length(), Markup::markdown) + links,
                        "color",
                        colour)));
    }
}

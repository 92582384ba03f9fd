package com.vitrinaengine.alerting.channels.gotify;

import com.vitrinaengine.alerting.channels.Advice;
import com.vitrinaengine.alerting.channels.ChannelSettings;
import com.vitrinaengine.alerting.channels.CommonSettings;
import com.vitrinaengine.alerting.channels.HttpChannelType;
import com.vitrinaengine.alerting.channels.Message;
import com.vitrinaengine.alerting.channels.Post;
import java.util.Map;

/** Plain text, since Gotify's Markdown would load remote images. */
public final class Gotify extends HttpChannelType {

    public Gotify() {
        super(
                "gotify",
                "Gotify",
                Advice.NONE,
                CommonSettings.SERVER.required(),
                CommonSettings.token("token", "Application token").required());
    }

    @Override
    protected Post post(ChannelSettings settings, Message message) {
        return Post.json(
                        settings.endpoint("/message"),
                        "title",
                        message.title(400),
                        "message",
                        message.text(8000, text -> text) + message.plainLinks(),
                        "priority",
                        message.tone() == Message.Tone.BAD ? 8 : 5,
                        "extras",
                        Map.of("client::notification", Map.of("click", Map.of("url", message.link()))))
                .with("X-Gotify-Key", settings.get("token"));
    }
}

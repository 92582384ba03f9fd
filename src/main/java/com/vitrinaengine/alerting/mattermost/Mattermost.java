package com.vitrinaengine.alerting.mattermost;

import com.vitrinaengine.alerting.channel.HttpService;
import com.vitrinaengine.alerting.channel.Markup;
import com.vitrinaengine.alerting.channel.Message;
import com.vitrinaengine.alerting.channel.Post;
import com.vitrinaengine.alerting.channel.Setting;
import com.vitrinaengine.alerting.channel.Settings;
import com.vitrinaengine.core.input.Fields;

/** It has no switch for Markdown or mentions, and expands tokens in angle brackets before it reads any backslash. */
public final class Mattermost extends HttpService {

    public Mattermost() {
        super(
                "mattermost",
                "Mattermost",
                Setting.hook("The URL of an incoming webhook."),
                Setting.plain("channel", "Channel", Fields::name).optional().hinted("Instead of the webhook's own."));
    }

    @Override
    protected Post post(Settings settings, Message message) {
        return Post.json(
                settings.url(),
                "channel",
                settings.find("channel"),
                "text",
                "**" + escape(message.title(400)) + "**\n" + message.text(12_000, Mattermost::escape) + "\n"
                        + message.links(link -> "[" + link.label() + "](" + link.url() + ")"));
    }

    private static String escape(String text) {
        return Markup.withoutMentions(Markup.markdown(Markup.entities(text)));
    }
}

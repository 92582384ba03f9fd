package com.vitrinaengine.alerting.channels.types;

import com.google.common.collect.Lists;
import com.vitrinaengine.alerting.channels.ChannelSettings;
import com.vitrinaengine.alerting.channels.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** An Adaptive Card of TextRuns, the one element that renders no Markdown. It stays well under the limit of 28 KB. */
final class Teams extends HttpChannelType {

    private static final Advice ADVICE = Advice.NONE
            .on("The workflow is turned off or has been deleted.", "WorkflowTriggerIsNotEnabled", "WorkflowNotFound")
            .on("Let anyone trigger the workflow, and copy its whole URL again.", "DirectApiAuthorizationRequired");

    Teams() {
        super(
                "teams",
                "Microsoft Teams",
                ADVICE,
                CommonSettings.secretUrl("The URL of a workflow that posts a webhook's card to a channel."));
    }

    @Override
    Post post(ChannelSettings settings, Message message) {
        String colour = switch (message.tone()) {
            case BAD -> "Attention";
            case WARNING -> "Warning";
            case NEUTRAL -> "Default";
            case GOOD -> "Good";
        };
        List<Object> body = new ArrayList<>();
        body.add(line(Map.of(
                "type", "TextRun", "text", message.title(400), "weight", "Bolder", "size", "Medium", "color", colour)));
        message.text(5000, text -> text)
                .lines()
                .filter(line -> !line.isEmpty())
                .forEach(line -> body.add(line(Map.of("type", "TextRun", "text", line))));
        List<Object> actions = Lists.transform(
                message.links(), link -> Map.of("type", "Action.OpenUrl", "title", link.label(), "url", link.url()));
        Map<String, Object> card = Map.of(
                "type", "AdaptiveCard",
                "$schema", "http://adaptivecards.io/schemas/adaptive-card.json",
                "version", "1.2",
                "body", body,
                "actions", actions);
        Object attachment = Map.of("contentType", "application/vnd.microsoft.card.adaptive", "content", card);
        return Post.json(settings.url()).put("type", "message").put("attachments", List.of(attachment));
    }

    private static Map<String, Object> line(Map<String, String> run) {
        return Map.of("type", "RichTextBlock", "spacing", "Small", "inlines", List.of(run));
    }
}

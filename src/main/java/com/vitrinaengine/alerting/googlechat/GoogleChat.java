package com.vitrinaengine.alerting.googlechat;

import com.vitrinaengine.alerting.channel.HttpService;
import com.vitrinaengine.alerting.channel.Markup;
import com.vitrinaengine.alerting.channel.Message;
import com.vitrinaengine.alerting.channel.Post;
import com.vitrinaengine.alerting.channel.Setting;
import com.vitrinaengine.alerting.channel.Settings;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A line of text, which a notification shows, and a card. The whole may have 32,000 bytes. */
public final class GoogleChat extends HttpService {
    private static final String MEANINGFUL = "<>*_~`";
    private static final String LOOKALIKES = "‹›∗ˍ∼ˋ";

    public GoogleChat() {
        super("google_chat", "Google Chat", Setting.hook("The URL of a space's webhook."));
    }

    @Override
    protected Post post(Settings settings, Message message) {
        // A message's text has no way to escape anything; a card's is HTML.
        String title = message.title(400);
        for (int i = 0; i < MEANINGFUL.length(); i++) {
            title = title.replace(MEANINGFUL.charAt(i), LOOKALIKES.charAt(i));
        }
        List<Object> widgets = Stream.of(message.text(8000, Markup::html), message.links(Markup::anchor))
                .<Object>map(html -> Map.of("textParagraph", Map.of("text", html)))
                .toList();
        return Post.json(
                settings.url(),
                "text",
                Markup.withoutMentions(title),
                "cardsV2",
                List.of(Map.of("cardId", "alert", "card", Map.of("sections", List.of(Map.of("widgets", widgets))))));
    }
}

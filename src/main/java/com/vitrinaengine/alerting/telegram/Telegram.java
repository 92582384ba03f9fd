package com.vitrinaengine.alerting.telegram;

import com.vitrinaengine.alerting.channel.Answer;
import com.vitrinaengine.alerting.channel.Markup;
import com.vitrinaengine.alerting.channel.Message;
import com.vitrinaengine.alerting.channel.Outlet;
import com.vitrinaengine.alerting.channel.Post;
import com.vitrinaengine.alerting.channel.Receipt;
import com.vitrinaengine.alerting.channel.Service;
import com.vitrinaengine.alerting.channel.Setting;
import com.vitrinaengine.alerting.channel.Settings;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Without a parse_mode nothing is markup. A message holds 4,096 characters. */
public final class Telegram extends Service {

    public Telegram() {
        super(
                "telegram",
                "Telegram",
                Manner.DIGEST,
                Setting.plain(
                                "token",
                                "Bot token",
                                Setting.matching("[\\w:.-]{1,200}", "A bot's token looks like 123456:ABC-DEF."))
                        .as(Setting.Kind.CREDENTIAL),
                Setting.plain(
                                "chat_id",
                                "Chat",
                                Setting.matching(
                                        "-?\\d{1,19}|@\\w{1,64}", "Give the chat's number, or a channel's @name."))
                        .hinted("Its number, or a channel's @name."),
                Setting.number("thread_id", "Topic", 1, Integer.MAX_VALUE).optional(),
                Setting.server("https://api.telegram.org/"));
    }

    @Override
    public CompletableFuture<Receipt> send(Settings settings, Message message, Outlet outlet) {
        return outlet.send(post(settings, settings.get("chat_id"), message)).thenCompose(answer -> {
            // A group that has become a supergroup has a new number.
            Number moved = answer.numbers().get("migrate_to_chat_id");
            return moved == null
                    ? CompletableFuture.completedFuture(answer.receipt())
                    : outlet.send(post(settings, moved.toString(), message)).thenApply(Answer::receipt);
        });
    }

    private static Post post(Settings settings, String chat, Message message) {
        String title = Markup.withoutMentions(message.title(400)) + "\n";
        String thread = settings.find("thread_id");
        return Post.json(
                settings.endpoint("/bot" + settings.get("token") + "/sendMessage"),
                "chat_id",
                chat,
                "message_thread_id",
                thread == null ? null : Integer.valueOf(thread),
                "text",
                title
                        + message.text(
                                4096 - title.length() - message.plainLinks().length(), Markup::withoutMentions)
                        + message.plainLinks(),
                "link_preview_options",
                Map.of("is_disabled", true));
    }
}

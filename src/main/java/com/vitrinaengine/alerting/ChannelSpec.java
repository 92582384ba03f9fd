package com.vitrinaengine.alerting;

import com.vitrinaengine.alerting.webhook.Webhook;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.core.net.WebUrl;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A channel as a user describes it. */
public record ChannelSpec(String name, Webhook webhook) {
    private static final List<String> KEYS = List.of("name", "type", "url", "secret");

    /** @param kept the channel being edited, whose values stand where a key is absent */
    public static ChannelSpec read(Node node, @Nullable ChannelSpec kept) {
        Fields fields = new Fields(node, "A channel", KEYS);
        fields.optional("type", ChannelSpec::requireKnownType);
        return new ChannelSpec(
                fields.required("name", Fields::name, kept == null ? null : kept.name),
                new Webhook(
                        fields.required("url", WebUrl::parse, kept == null ? null : kept.webhook.url()),
                        fields.valueOrNull(
                                "secret", Webhook::parseSecret, kept == null ? null : kept.webhook.secret())));
    }

    private static String requireKnownType(String type) {
        if (!type.strip().equalsIgnoreCase(Webhook.TYPE)) {
            throw new InvalidInput(
                    "The channel type " + Text.quote(type) + " is unknown. The known type is \"webhook\".");
        }
        return type;
    }
}

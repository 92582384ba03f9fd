package com.vitrinaengine.web.alerts;

import static com.vitrinaengine.text.Words.t;
import static java.util.Objects.requireNonNullElse;

import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.alerting.Channels;
import com.vitrinaengine.alerting.catalog.AlertChannel;
import com.vitrinaengine.alerting.catalog.Routing;
import com.vitrinaengine.alerting.channels.ChannelType;
import com.vitrinaengine.alerting.channels.types.ChannelTypes;
import com.vitrinaengine.alerting.channels.types.Webhook;
import com.vitrinaengine.alerting.delivery.TestAlerts;
import com.vitrinaengine.alerting.queue.Deliveries;
import com.vitrinaengine.core.Names;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.core.input.Setting;
import com.vitrinaengine.monitors.Filter;
import com.vitrinaengine.monitors.MonitorQueries;
import com.vitrinaengine.monitors.MonitorWithStatus;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Page;
import com.vitrinaengine.web.Flash;
import com.vitrinaengine.web.Form;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The list of alert channels, and a channel's form, which is made from the settings of its type. */
public record ChannelPages(MonitorQueries queries, Channels channels, TestAlerts testAlerts) {
    /** Prefixes of tick boxes: one that erases a stored secret, and one that selects an event type. */
    public static final String FORGET = "forget:";

    public static final String EVENT = "event:";

    public record ChannelsView(PageRequest request, List<AlertChannel> channels, Set<String> tagsInUse) {
        /** The damage to the channel's stored data, or else likely mistakes in its routing. */
        public List<String> warnings(AlertChannel channel) {
            if (channel.damage() != null) {
                return List.of(t(channel.damage()));
            }
            Routing routing = channel.spec().routing();
            Stream<String> unused = Stream.concat(routing.tags().stream(), routing.exceptTags().stream())
                    .filter(tag -> !tagsInUse.contains(tag))
                    .map(tag -> t("No monitor has the tag {0}.", Text.quote(tag)));
            return Stream.concat(
                            List.of().equals(routing.events())
                                    ? Stream.of(t("No events are chosen, so this channel is sent nothing."))
                                    : Stream.empty(),
                            unused)
                    .toList();
        }
    }

    /** @param channel null for a new channel */
    public record ChannelView(
            PageRequest request,
            Form form,
            ChannelType type,
            @Nullable AlertChannel channel,
            Page<MonitorWithStatus> namedBy) {
        public boolean hasStoredSecret(Setting setting) {
            return channel != null
                    && setting.isSecret()
                    && channel.spec().settings().given().containsKey(setting.key());
        }
    }

    public void register(PageRouter router) {
        PageRouter.ForRole viewer = router.forRole(Role.VIEWER);
        PageRouter.ForRole editor = router.forRole(Role.EDITOR);

        viewer.page(
                "/channels",
                "alerts/channels",
                request -> new ChannelsView(
                        request,
                        Names.sorted(
                                channels.all(request.workspace()),
                                it -> it.spec().name()),
                        queries.tagsInUse(request.workspace())));
        editor.get("/channels/new", request -> {
            ChannelType type = ChannelTypes.named(requireNonNullElse(request.query("type"), "webhook"));
            String secret = type instanceof Webhook ? Webhook.newSecret() : null;
            edit(request, form(Json.object("name", t(type.title()), "secret", secret), null), type, null);
        });
        editor.post("/channels", request -> {
            String code = request.form().value("type");
            ChannelType type = ChannelTypes.named(code.isEmpty() ? "webhook" : code);
            request.submit(
                    () -> afterSaving(request, channels.create(request.actor(), input(request.form(), type))),
                    form -> edit(request, form, type, null));
        });

        editor.get("/channels/{id}", request -> {
            AlertChannel channel = channels.get(request.workspace(), request.id());
            edit(request, storedForm(channel), channel.spec().type(), channel);
        });
        editor.post("/channels/{id}", request -> {
            AlertChannel channel = channels.get(request.workspace(), request.id());
            ChannelType type = channel.spec().type();
            request.save(
                    storedForm(channel),
                    form -> afterSaving(request, channels.edit(request.actor(), request.id(), input(form, type))),
                    form -> edit(request, form, type, channel));
        });
        editor.post("/channels/{id}/trust", request -> {
            AlertChannel channel = channels.edit(request.actor(), request.id(), request.input("certificate"));
            request.flash(Flash.done(t(
                    "The channel “{0}” now trusts that certificate.",
                    channel.spec().name())));
            request.goTo(test(request, request.id()));
        });
        editor.post("/channels/{id}/test", request -> request.goTo(test(request, request.id())));
        editor.post("/channels/{id}/delete", this::delete, "/channels");
    }

    private void edit(PageRequest request, Form form, ChannelType type, @Nullable AlertChannel channel) {
        Page<MonitorWithStatus> namedBy = Page.whole(List.of());
        if (channel != null) {
            Filter filter =
                    Filter.read(name -> name.equals("channel") ? channel.spec().name() : null);
            namedBy = queries.list(request.workspace(), filter, null);
        }
        request.render("alerts/channel", new ChannelView(request, form, type, channel, namedBy));
    }

    private static Form storedForm(AlertChannel channel) {
        Map<String, @Nullable Object> values = channel.spec().document();
        channel.spec().type().settings().stream()
                .filter(it -> !it.isSecret())
                .forEach(it -> values.putIfAbsent(it.key(), null));
        return form(values, channel.spec().routing().events());
    }

    private String afterSaving(PageRequest request, AlertChannel channel) {
        request.flash(
                Flash.done(t("The channel “{0}” was saved.", channel.spec().name())));
        return request.form().value("test").isEmpty() ? "/channels" : test(request, channel.id());
    }

    private String test(PageRequest request, String channel) {
        Deliveries.Delivery test = testAlerts.send(request.actor(), channel);
        request.flash(
                test.progress() == Deliveries.Progress.DELIVERED
                        ? Flash.done(t("A test was delivered to “{0}”.", test.channelName()))
                        : Flash.warning(t("The test could not be delivered to “{0}”.", test.channelName())));
        return "/deliveries/" + test.id();
    }

    private static Form form(Map<String, @Nullable Object> values, @Nullable List<String> events) {
        Routing.EVENTS.forEach(event -> values.put(EVENT + event, events == null || events.contains(event)));
        return Form.showing(values);
    }

    /** The channel's keys and values. A secret whose field is left empty keeps its stored value. */
    private static Node input(Form form, ChannelType type) {
        Map<String, @Nullable Object> input = form.pick("name", "remind_every", "escalate_after");
        input.put("type", type.code());
        for (Setting setting : type.settings()) {
            if (form.isTicked(FORGET + setting.key())) {
                input.put(setting.key(), null);
            } else if (!setting.isSecret() || !form.value(setting.key()).isBlank()) {
                input.putAll(form.pick(setting.key()));
            }
        }
        input.put("tags", form.lines("tags"));
        input.put("except_tags", form.lines("except_tags"));
        List<String> events = Routing.EVENTS.stream()
                .filter(event -> form.isTicked(EVENT + event))
                .toList();
        if (form.isTicked("events_shown")) {
            input.put("events", events.equals(Routing.EVENTS) ? null : events);
        }
        return Node.of(input);
    }

    private void delete(PageRequest request) {
        AlertChannel channel = channels.get(request.workspace(), request.id());
        channels.delete(request.actor(), channel.id());
        request.flash(
                Flash.done(t("The channel “{0}” was deleted.", channel.spec().name())));
    }
}

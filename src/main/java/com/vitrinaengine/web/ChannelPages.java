package com.vitrinaengine.web;

import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.alerting.AlertChannel;
import com.vitrinaengine.alerting.Channels;
import com.vitrinaengine.alerting.Deliveries;
import com.vitrinaengine.alerting.webhook.Webhook;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.store.Page;
import java.util.List;
import java.util.Map;

/** Webhooks, and the log of what was sent to them. */
public record ChannelPages(Channels channels, Deliveries deliveries) {
    public record View(Visit visit, Form form, List<AlertChannel> channels, Page<Deliveries.Delivery> deliveries) {}

    void register(Gate gate) {
        gate.get("/channels", Role.VIEWER, visit -> show(visit, Form.of(Map.of("secret", Webhook.newSecret()))));
        gate.post(
                "/channels",
                Role.EDITOR,
                visit -> visit.submit(
                        () -> {
                            channels.create(visit.actor(), Node.of(visit.form().pick("name", "url", "secret")));
                            return "/channels";
                        },
                        form -> show(visit, form)));
        gate.post(
                "/channels/{id}/delete", Role.EDITOR, visit -> channels.delete(visit.actor(), visit.id()), "/channels");
        gate.post(
                "/deliveries/{id}/resend",
                Role.EDITOR,
                visit -> deliveries.sendAgain(visit.actor(), visit.id()),
                "/channels");
    }

    private void show(Visit visit, Form form) {
        Pages.render(
                visit.context(),
                "channels",
                new View(
                        visit,
                        form,
                        channels.all(visit.workspace()),
                        deliveries.list(visit.workspace(), visit.query("cursor"))));
    }
}

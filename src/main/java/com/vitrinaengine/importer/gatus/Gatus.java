package com.vitrinaengine.importer.gatus;

import com.google.common.collect.Comparators;
import com.vitrinaengine.check.CheckSettings;
import com.vitrinaengine.config.Variables;
import com.vitrinaengine.core.Durations;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.core.schedule.Recurrence;
import com.vitrinaengine.importer.translation.Draft;
import com.vitrinaengine.importer.translation.ImportPlan;
import com.vitrinaengine.importer.translation.Item;
import com.vitrinaengine.importer.translation.MonitorDraft;
import com.vitrinaengine.importer.translation.Translation;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gatus's endpoints and maintenance windows. */
public final class Gatus {
    /** Gatus also reads $NAME, and $$ as a dollar. */
    private static final Pattern DOLLARS = Pattern.compile("\\$\\$(?!\\{[A-Za-z_]\\w*})|\\$([A-Za-z_]\\w*)");

    private static final Pattern SCHEME = Pattern.compile("(?i)([a-z]{2,10})://");

    private final Translation translation = new Translation();

    private Gatus() {}

    public static Node expand(String text, int line, Map<String, String> environment) {
        return Variables.expand(
                DOLLARS.matcher(text).replaceAll(it -> it.group(1) == null ? "\\$" : "\\${$1}"), line, environment);
    }

    public static ImportPlan read(Node root) {
        return new Gatus().translate(new Item(root));
    }

    private ImportPlan translate(Item root) {
        List<Item> endpoints = root.children("endpoints");
        Translation.requireFew(endpoints.size());
        GatusAlerts alerts = new GatusAlerts(root.child("alerting"), translation);
        for (Item endpoint : endpoints) {
            List<Item> windows = endpoint.children("maintenance-windows");
            translation
                    .monitor(name(endpoint), draft -> endpoint(endpoint, alerts, draft))
                    .ifPresent(name -> windows.forEach(window -> window(name, List.of(name), window)));
        }
        if (root.has("maintenance")) {
            window("Maintenance", List.of(), root.child("maintenance"));
        }
        root.children("external-endpoints")
                .forEach(it -> translation.monitor(name(it), draft -> external(it, alerts, draft)));
        root.children("suites")
                .forEach(it -> translation.refuse(
                        "monitor", name(it), Phrase.of("It is a suite of requests, and a check is one GET.")));
        root.unread().forEach(key -> translation.refuse("section", key, Phrase.of("It is about Gatus itself.")));
        return translation.plan("Gatus");
    }

    private static String name(Item endpoint) {
        Node name = endpoint.node("name");
        return name instanceof Node.Unset unset
                ? unset.text()
                : name instanceof Node.Scalar ? endpoint.text("name") : "";
    }

    private static void endpoint(Item endpoint, GatusAlerts alerts, MonitorDraft draft) {
        Item client = endpoint.child("client");
        if (client.has("oauth2")
                || client.has("identity-aware-proxy")
                || client.child("tls").has("certificate-file")) {
            throw MonitorDraft.needsCredentials();
        }
        if (client.has("tunnel")) {
            throw new InvalidInput("It is reached through a tunnel. Run a probe in that network instead.");
        }
        draft.headers(endpoint.child("headers"));
        if (endpoint.has("body") || endpoint.flag("graphql", false)) {
            throw MonitorDraft.needsBody();
        }
        draft.method(endpoint.text("method"));
        target(endpoint, draft);
        Duration interval = Durations.parse(endpoint.text("interval", "1m"));
        draft.interval(interval);
        Duration timeout = Durations.parse(client.text("timeout", "10s"));
        draft.timeout(timeout);
        draft.set("verify_tls", !client.flag("insecure", false));

        if (!client.flag("ignore-redirect", false)) {
            draft.followedRedirects();
        }
        GatusConditions.read(endpoint.texts("conditions"), Comparators.min(timeout, CheckSettings.MAX_TIMEOUT), draft);
        groupAndPause(endpoint, draft);
        Item labels = endpoint.child("extra-labels");
        labels.keys().forEach(key -> draft.tag(key + ":" + labels.text(key)));
        alerts.route(endpoint, draft).ifPresent(threshold -> draft.alertsAfter(interval.multipliedBy(threshold - 1)));
        draft.leftOut(Stream.concat(endpoint.unread().stream(), client.unread().stream())
                .toList());
    }

    private static void target(Item endpoint, MonitorDraft draft) {
        String url = endpoint.text("url");
        if (endpoint.has("dns")) {
            Item dns = endpoint.child("dns");
            draft.dns(url, dns.text("query-name"), dns.text("query-type"));
            return;
        }
        Matcher scheme = SCHEME.matcher(url);
        String type = scheme.lookingAt() ? scheme.group(1).toLowerCase(Locale.ROOT) : "http";
        String rest = url.substring(url.indexOf(':') + 1);
        switch (type) {
            case "http", "https", "tcp", "tls" -> draft.url(url);
            case "icmp" -> draft.endpoint("ping", rest.substring(2), "");
            case "starttls" -> draft.url("smtp:" + rest);
            case "ssh" -> {
                if (endpoint.child("ssh").has("username")) {
                    throw new InvalidInput(
                            "It logs in, and Vitrina never sends credentials. Add a monitor of its port instead.");
                }
                draft.url("tcp:" + rest + (rest.matches(".*:\\d+/?") ? "" : ":22"));
                draft.text("SSH-", true);
            }
            default -> throw MonitorDraft.lacksType(type);
        }
    }

    private static void external(Item endpoint, GatusAlerts alerts, MonitorDraft draft) {
        Item heartbeat = endpoint.child("heartbeat");
        if (!heartbeat.has("interval")) {
            throw new InvalidInput("It has no heartbeat interval. Add a heartbeat that says how often its job runs.");
        }
        Duration interval = Durations.parse(heartbeat.text("interval"));
        draft.heartbeat("");
        draft.set("period", interval);
        groupAndPause(endpoint, draft);
        if (alerts.route(endpoint, draft).filter(threshold -> threshold > 1).isPresent()) {
            draft.note("It alerts at the first signal that fails or is missed.");
        }
    }

    private static void groupAndPause(Item endpoint, MonitorDraft draft) {
        draft.tag(endpoint.text("group"));
        draft.set("paused", !isEnabled(endpoint, draft));
    }

    /** Gatus reads a variable that is not set as empty, and an empty "enabled" as true. */
    static boolean isEnabled(Item item, Draft draft) {
        try {
            return item.flag("enabled", true);
        } catch (InvalidInput e) {
            draft.note(
                    "Its \"enabled\" on line {0} is a variable that is not set, or cannot be read. It is taken to be true.",
                    item.node("enabled").line());
            return true;
        }
    }

    private void window(String name, List<String> monitors, Item window) {
        translation.window(name, draft -> {
            if (!window.flag("enabled", true)) {
                throw new InvalidInput("It is switched off.");
            }
            draft.set("monitors", monitors);
            draft.set("days", window.has("every") ? window.texts("every") : List.of(Recurrence.DAILY));
            draft.copy("at", window, "start");
            draft.copy("duration", window, "duration");
            draft.copy("time_zone", window, "timezone");
            draft.leftOut(window.unread());
        });
    }
}

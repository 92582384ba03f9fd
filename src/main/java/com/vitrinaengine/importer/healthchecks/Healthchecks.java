package com.vitrinaengine.importer.healthchecks;

import com.google.common.base.Splitter;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.importer.translation.ImportPlan;
import com.vitrinaengine.importer.translation.Item;
import com.vitrinaengine.importer.translation.MonitorDraft;
import com.vitrinaengine.importer.translation.Translation;
import java.util.List;

/** The answer to GET /api/v3/checks/. Only a key that may write is shown the checks' UUIDs. */
public final class Healthchecks {
    private Healthchecks() {}

    public static ImportPlan read(Node answer) {
        Translation translation = new Translation();
        List<Item> checks = new Item(answer).children("checks");
        Translation.requireFew(checks.size());
        checks.forEach(
                check -> translation.monitor(check.text("name", check.text("slug")), draft -> check(check, draft)));
        return translation.plan("Healthchecks");
    }

    private static void check(Item check, MonitorDraft draft) {
        String pingUrl = check.text("ping_url");
        draft.heartbeat(check.text("uuid", pingUrl.substring(pingUrl.lastIndexOf('/') + 1)));
        if (check.has("schedule")) {
            draft.set("schedule", check.text("schedule"));
            draft.set("time_zone", check.text("tz", "UTC"));
        } else {
            draft.set("period", MonitorDraft.seconds(check.number("timeout", 86_400)));
        }
        draft.set("grace", MonitorDraft.seconds(check.number("grace", 3600)));
        draft.set("paused", check.text("status").equals("paused"));
        draft.describe(check.prose("desc"));
        Splitter.on(' ').split(check.text("tags")).forEach(draft::tag);
        draft.losesAlerts("Its integrations are not in this file. It alerts through this workspace's channels.");
        if (check.flag("filter_subject", false)
                || check.flag("filter_body", false)
                || check.flag("filter_http_body", false)) {
            draft.losesChecks("It looked for keywords in what its job sent, and Vitrina reads none of that.");
        }
        if (check.text("methods").equalsIgnoreCase("POST")) {
            draft.note("It now takes a signal by GET too.");
        }
    }
}

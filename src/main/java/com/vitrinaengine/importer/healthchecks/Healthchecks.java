package com.vitrinaengine.importer.healthchecks;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.importer.translation.ImportPlan;
import com.vitrinaengine.importer.translation.Item;
import com.vitrinaengine.importer.translation.MonitorDraft;
import com.vitrinaengine.importer.translation.Translation;
import com.vitrinaengine.monitors.PingUrls;
import java.util.List;

/** The answer to GET /api/v3/checks/. Only a key that may write is shown the checks' UUIDs. */
public final class Healthchecks {
    /** The variable that gives the project's ping key, which the answer lacks. */
    public static final String PING_KEY = "HEALTHCHECKS_PING_KEY";

    private Healthchecks() {}

    /** @param pingKey empty if the jobs call their checks by UUID */
    public static ImportPlan read(Node answer, String pingKey) {
        if (!pingKey.isEmpty()
                && (pingKey.contains("/") || !PingUrls.TOKEN.matcher(pingKey).matches())) {
            throw new InvalidInput(
                    "A ping key has 10 to 100 letters, digits, hyphens and underscores. Give it without the rest of the URL.");
        }
        Translation translation = new Translation();
        List<Item> checks = new Item(answer).children("checks");
        Translation.requireFew(checks.size());
        Multiset<String> slugs = HashMultiset.create(Lists.transform(checks, Healthchecks::slug));
        checks.forEach(check -> translation.monitor(check.text("name", check.text("slug")), draft -> {
            token(check, pingKey, slugs, draft);
            check(check, draft);
        }));
        return translation.plan("Healthchecks");
    }

    /** A heartbeat has one URL. Healthchecks answers no ping to a slug that two checks have, so those keep their UUIDs. */
    private static void token(Item check, String pingKey, Multiset<String> slugs, MonitorDraft draft) {
        String slug = slug(check);
        boolean bySlug = !pingKey.isEmpty() && !slug.isEmpty();
        String pingUrl = check.text("ping_url");
        String uuid = check.text("uuid", pingUrl.substring(pingUrl.lastIndexOf('/') + 1));
        if (bySlug && slugs.count(slug) == 1) {
            draft.heartbeat(pingKey + "/" + slug);
            draft.uuid(uuid);
            draft.note(
                    "Its URL now ends in the ping key and its slug. A job that calls it by its UUID must use that URL instead.");
            return;
        }
        draft.heartbeat(uuid);
        if (bySlug) {
            draft.note("Another check has its slug, so its job cannot call it by that slug.");
        } else if (!slug.isEmpty()) {
            draft.note("If its job calls it by its slug, give the project's ping key with the file.");
        }
    }

    private static String slug(Item check) {
        return Ascii.toLowerCase(check.text("slug"));
    }

    private static void check(Item check, MonitorDraft draft) {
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
        draft.set("post_only", check.text("methods").equalsIgnoreCase("POST"));
    }
}

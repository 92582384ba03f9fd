package com.vitrinaengine.importer;

import com.google.common.collect.Maps;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Reconciliation;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.importer.translation.ImportNote;
import com.vitrinaengine.importer.translation.ImportPlan;
import com.vitrinaengine.monitors.Monitor;
import com.vitrinaengine.monitors.PingUrls;
import com.vitrinaengine.monitors.spec.MonitorSpec;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** Matches the heartbeats of one import by their tokens, and gives the added heartbeats theirs. */
final class HeartbeatImport {
    private final PingUrls pingUrls;
    private final Handle handle;
    private final ImportPlan plan;
    private final ImportOutcomes outcomes;
    /** By the monitor's name in the file, without those that name a variable which is not set. */
    private final Map<String, String> tokens;

    HeartbeatImport(PingUrls pingUrls, Handle handle, ImportPlan plan, ImportOutcomes outcomes) {
        this.pingUrls = pingUrls;
        this.handle = handle;
        this.plan = plan;
        this.outcomes = outcomes;
        Set<String> unset = plan.config().unset().stream().map(Node.Unset::text).collect(Collectors.toSet());
        tokens = Maps.filterValues(plan.config().pingTokens(), token -> !unset.contains(token));
    }

    /** If so, a monitor that shares only its name watches another job. */
    boolean hasToken(MonitorSpec spec) {
        return tokens.containsKey(spec.name());
    }

    /** A heartbeat is there already if a monitor has its token or its UUID, or has had either. */
    void match(
            Reconciliation<MonitorSpec, Monitor> monitors,
            List<Monitor> present,
            long workspace,
            BiConsumer<Monitor, MonitorSpec> skip) {
        List<Map<String, Long>> surestFirst =
                List.of(pingUrls.holders(handle, tokens), pingUrls.formerHolders(handle, workspace, tokens));
        surestFirst.forEach(holders -> monitors.matchBy(present, Monitor::serial, it -> holders.get(it.name()), skip));
        Map<String, Long> byUuid = pingUrls.holders(handle, plan.uuids());
        monitors.matchBy(present, Monitor::serial, it -> byUuid.get(it.name()), skip.andThen(this::replaceUuid));
        Map<String, Long> byFormerUuid = pingUrls.formerHolders(handle, workspace, plan.uuids());
        monitors.matchBy(present, Monitor::serial, it -> byFormerUuid.get(it.name()), skip);
    }

    /** For a monitor that the import has just added. */
    void giveToken(String nameInFile, String monitorId) {
        if (!plan.config().pingTokens().containsKey(nameInFile)) {
            return;
        }
        String token = tokens.get(nameInFile);
        if (token == null || !pingUrls.setToken(handle, monitorId, token)) {
            Phrase lost = Phrase.of("Its token is not set, or is another heartbeat's, so its job must call a new URL.");
            outcomes.changed("monitor", nameInFile, new ImportNote.Remark(ImportNote.Impact.LOST_CHECKS, lost));
        }
        Stream.concat(Stream.ofNullable(token), Stream.ofNullable(plan.uuids().get(nameInFile)))
                .forEach(known -> pingUrls.remember(handle, monitorId, known));
    }

    /** The file was first imported without its ping key. The heartbeat gets the URL that it would have had with the key. */
    private void replaceUuid(Monitor monitor, MonitorSpec spec) {
        String token = tokens.get(spec.name());
        if (token != null && !monitor.fromConfig() && pingUrls.setToken(handle, monitor.id(), token)) {
            Phrase change = Phrase.of(
                    "Its URL now ends in the ping key and its slug. A job that calls it by its UUID must use that URL instead.");
            outcomes.changed("ping URL", spec.name(), new ImportNote.Remark(ImportNote.Impact.LOST_CHECKS, change));
        }
    }
}

package com.vitrinaengine.monitors;

import com.vitrinaengine.accounts.Workspaces;
import com.vitrinaengine.check.CheckKinds;
import com.vitrinaengine.check.CheckSettings;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.net.Contact;
import com.vitrinaengine.core.net.Target;
import com.vitrinaengine.monitors.spec.MonitorSpec;
import com.vitrinaengine.sites.SitePolicy;
import com.vitrinaengine.store.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** The limits on whom a workspace's monitors may contact. */
public final class ContactRules {
    private ContactRules() {}

    /** Why a workspace that may not ask this machine's resolver cannot have a monitor of this target. */
    public static Phrase resolverRefusal(Target target) {
        return Phrase.of(
                "Name a public name server to ask, like {0}. This workspace may ask this machine's resolver only if an instance administrator allows it.",
                target.toString().replaceFirst(":", "://9.9.9.9/"));
    }

    /** Refuses monitors that would only be blocked, because they ask a resolver that the workspace may not ask. */
    static void requireResolverGrant(Handle handle, long workspace, Stream<MonitorSpec> addedOrMoved) {
        Optional<Target> asking =
                addedOrMoved.map(MonitorSpec::url).filter(Target::asksResolver).findFirst();
        if (asking.isPresent() && !Workspaces.bySerial(handle, workspace).resolver()) {
            throw new InvalidInput("url", resolverRefusal(asking.get()));
        }
    }

    /** Applies the limit of ports to the hosts of monitors that have just been written. */
    static void requireFewPorts(Handle handle, long workspace, Stream<MonitorSpec> written) {
        Set<String> hosts = written.flatMap(spec -> SitePolicy.limitedHosts(spec.contact()).stream())
                .collect(Collectors.toSet());
        if (!hosts.isEmpty()) {
            List<Optional<Contact>> stored = MonitorSelect.active(handle, workspace)
                    .where("m.url NOT LIKE 'http%'")
                    .query("SELECT DISTINCT m.url, m.check_settings FROM monitors m", "")
                    .map((row, context) -> storedContact(row))
                    .list();
            SitePolicy.requireFewPorts(stored.stream().flatMap(Optional::stream).toList(), hosts::contains);
        }
    }

    /** Reads only the columns url and check_settings. Empty for a damaged row, whose monitor is not checked. */
    static Optional<Contact> storedContact(ResultSet row) throws SQLException {
        String url = row.getString("url");
        String settings = row.getString("check_settings");
        try {
            Target target = CheckKinds.restore(url);
            return Optional.of(new Contact(
                    target,
                    CheckSettings.restore(CheckKinds.of(target), Json.MAPPER.readValue(settings, Map.class))
                            .address()));
        } catch (RuntimeException damaged) {
            return Optional.empty();
        }
    }
}

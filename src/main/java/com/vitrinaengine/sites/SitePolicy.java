package com.vitrinaengine.sites;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.net.Contact;
import com.vitrinaengine.core.net.Endpoint;
import com.vitrinaengine.core.net.HostTarget;
import com.vitrinaengine.core.net.OriginKey;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.net.exchange.OptOutList;
import com.vitrinaengine.store.Database;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Says whether a check may be made, by the name that it is for and the address that it dials. The addresses that a name
 * leads to are known only when it is looked up, so {@code Egress} checks those addresses against the opt-outs itself.
 */
public final class SitePolicy {
    private static final int PORTS_PER_HOST = 16;

    private final OptOutList optOuts;
    private final RefusingHosts refusingHosts;

    /** @param isMonitored whether a monitored page keeps an origin's robots.txt fresh */
    public SitePolicy(Database database, Time time, OptOutList optOuts, Predicate<OriginKey> isMonitored) {
        this.optOuts = optOuts;
        refusingHosts = new RefusingHosts(database, time, isMonitored);
    }

    /** Loads the robots.txt files that any server has stored since the last call. */
    public void refresh() {
        refusingHosts.refresh();
    }

    /** Why a check may not be made from this server, if it may not. A web page must obey its origin's robots.txt too. */
    public @Nullable Fault refusal(Contact contact) {
        return isOptedOut(contact) ? Fault.OPTED_OUT : isHostDisallowed(contact, null) ? Fault.HOST_DISALLOWED : null;
    }

    public boolean isOptedOut(Contact contact) {
        return optOuts.coversAny(contact.address() == null ? contact.target().hosts() : contact.hosts());
    }

    /**
     * Whether a robots.txt stops a check that is no web request. A page obeys its own origin's, path by path.
     *
     * @param lan the named private network that the check is made in, if any
     */
    public boolean isHostDisallowed(Contact contact, @Nullable String lan) {
        return !(contact.target() instanceof WebUrl) && refusingHosts.contains(contact, lan);
    }

    /** Refuses a port scan: checks that are no web requests cannot be signed, so they get few ports of a public host. */
    public static void requireFewPorts(Collection<Contact> contacts) {
        requireFewPorts(contacts, host -> true);
    }

    /** @param counted the hosts whose ports are counted, as {@link #limitedHosts} names them */
    public static void requireFewPorts(Collection<Contact> contacts, Predicate<String> counted) {
        SetMultimap<String, Integer> ports = HashMultimap.create();
        for (Contact contact : contacts) {
            for (String host : limitedHosts(contact)) {
                if (counted.test(host)
                        && ports.put(host, ((Endpoint) contact.target()).port())
                        && ports.get(host).size() > PORTS_PER_HOST) {
                    throw InvalidInput.about(
                            "url",
                            "That makes more than {0} ports of {1}, which is the most for one public host: Vitrina is no port scanner.",
                            PORTS_PER_HOST,
                            host);
                }
            }
        }
    }

    /** The public name and the public address against which a check's port is counted. */
    public static List<String> limitedHosts(Contact contact) {
        return contact.target() instanceof Endpoint dialled && dialled.port() != Endpoint.NO_PORT
                ? contact.hosts().stream()
                        .filter(site -> site.port() == dialled.port() && !site.isPrivate())
                        .map(HostTarget::bareHost)
                        .toList()
                : List.of();
    }
}

package com.vitrinaengine.domains;

import static com.vitrinaengine.text.Words.n;
import static com.vitrinaengine.text.Words.t;

import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.api.ApiCall;
import com.vitrinaengine.api.ApiRouter;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.domains.SiteDomains.SiteDomain;
import com.vitrinaengine.monitors.Bulk;
import com.vitrinaengine.store.Page;
import com.vitrinaengine.web.Flash;
import com.vitrinaengine.web.Form;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** The page and the API routes that list the monitored sites' domains, and add monitors for them. */
public record SiteDomainRoutes(SiteDomains sites) {
    /** Followed by a domain, this names the domain's tick box. */
    public static final String TICK = "add:";

    /** The field that tells a form with no ticks from a request for all domains. */
    public static final String LISTED = "listed";

    /** The most domains on the page, and in one request of the API. */
    private static final int MAX_DOMAINS = 2000;

    /** @param unlisted how many more domains there are than the page can list */
    public record View(PageRequest request, List<SiteDomain> domains, int unlisted) {}

    void register(PageRouter pages, ApiRouter api) {
        pages.forRole(Role.EDITOR).page("/domains/unwatched", "domains/unwatched", this::view);
        pages.forRole(Role.EDITOR).post("/monitors/domains", this::add, "/certificates");
        api.forRole(Role.VIEWER).get("/domains/unwatched", call -> Page.whole(sites.unwatched(call.workspace())));
        api.forRole(Role.EDITOR).post("/monitors/domains", this::add);
    }

    private View view(PageRequest request) {
        List<SiteDomain> all = sites.unwatched(request.workspace());
        List<SiteDomain> listed = all.stream()
                .sorted(Comparator.comparing(SiteDomain::watchedBefore))
                .limit(MAX_DOMAINS)
                .toList();
        return new View(request, listed, all.size() - listed.size());
    }

    private void add(PageRequest request) {
        Form form = request.form();
        List<String> added = sites.add(request.actor(), form.isTicked(LISTED) ? form.ticked(TICK) : null)
                .names();
        request.flash(
                added.isEmpty()
                        ? Flash.warning(t("There was no domain to add."))
                        : Flash.done(n(added.size(), "{0} domain was added:", "{0} domains were added:"))
                                .withLinks(added.stream()
                                        .map(name -> new Flash.Link(name, "/monitors?q=domain:" + name))
                                        .toList()));
    }

    private Bulk.Done add(ApiCall call) {
        Set<String> chosen = new Fields(call.body(), "The request", List.of("domains"))
                .list("domains", typed -> DomainName.parse("domain:" + typed).name(), MAX_DOMAINS)
                .map(Set::copyOf)
                .orElse(null);
        SiteDomains.Added added = sites.add(call.actor(), chosen);
        return new Bulk.Done(added.names().size(), added.skipped());
    }
}

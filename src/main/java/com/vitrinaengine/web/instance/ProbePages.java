package com.vitrinaengine.web.instance;

import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.identity.Identity;
import com.vitrinaengine.probes.Probes;
import com.vitrinaengine.probes.RemoteProbe;
import com.vitrinaengine.web.Form;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The remote probes, for administrators: their addresses are shown nowhere else. */
public record ProbePages(Identity identity, Probes probes) {
    public record ProbesView(
            PageRequest request,
            Form form,
            List<RemoteProbe> probes,
            Probes.@Nullable Created created,
            String server) {}

    public void register(PageRouter router) {
        PageRouter.ForRole instanceAdmin = router.forRole(Role.INSTANCE_ADMIN);
        instanceAdmin.formWithResult("/probes", this::create, this::show);
        instanceAdmin.post("/probes/{id}/revoke", request -> probes.revoke(request.actor(), request.id()), "/probes");
    }

    private Probes.Created create(PageRequest request) {
        Map<String, @Nullable Object> input = request.form().pick("name", "lan");
        input.put("networks", request.form().words("networks"));
        return probes.create(request.actor(), Node.of(input));
    }

    private void show(PageRequest request, Form form, Probes.@Nullable Created created) {
        request.render(
                "instance/probes",
                new ProbesView(request, form, probes.list(request.actor()), created, identity.origin()));
    }
}

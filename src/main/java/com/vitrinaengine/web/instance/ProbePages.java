package com.vitrinaengine.web.instance;

import static com.vitrinaengine.text.Words.t;

import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.core.Names;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.identity.Identity;
import com.vitrinaengine.probes.Probes;
import com.vitrinaengine.probes.RemoteProbe;
import com.vitrinaengine.web.Flash;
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
        instanceAdmin.post("/probes/{id}/revoke", this::revoke, "/probes");
    }

    private Probes.Created create(PageRequest request) {
        Map<String, @Nullable Object> input = request.form().pick("name", "lan");
        input.put("networks", request.form().words("networks"));
        Probes.Created created = probes.create(request.actor(), Node.of(input));
        request.flash(Flash.done(
                t("The probe “{0}” was added.", created.probe().location().name())));
        return created;
    }

    private void show(PageRequest request, Form form, Probes.@Nullable Created created) {
        request.render(
                "instance/probes",
                new ProbesView(
                        request,
                        form,
                        Names.sorted(
                                probes.list(request.actor()),
                                it -> it.location().name()),
                        created,
                        identity.origin()));
    }

    private void revoke(PageRequest request) {
        RemoteProbe probe = probes.get(request.actor(), request.id());
        probes.revoke(request.actor(), probe.id());
        request.flash(
                Flash.done(t("The probe “{0}” was revoked.", probe.location().name())));
    }
}

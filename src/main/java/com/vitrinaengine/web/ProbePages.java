package com.vitrinaengine.web;

import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.engine.Parts;
import com.vitrinaengine.locations.Probes;
import com.vitrinaengine.locations.RemoteProbe;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The remote probes, for administrators: their addresses are shown nowhere else. */
public record ProbePages(Parts parts) {
    public record View(
            Visit visit, Form form, List<RemoteProbe> probes, Probes.@Nullable Created created, String server) {}

    void register(Gate gate) {
        gate.get("/probes", Role.INSTANCE_ADMIN, visit -> show(visit, visit.form(), null));
        gate.post("/probes", Role.INSTANCE_ADMIN, visit -> {
            Map<String, @Nullable Object> input = visit.form().pick("name", "lan");
            input.put("networks", visit.form().words("networks"));
            visit.reveal(
                    () -> parts.probes().create(visit.actor(), Node.of(input)),
                    (form, created) -> show(visit, form, created));
        });
        gate.post(
                "/probes/{id}/revoke",
                Role.INSTANCE_ADMIN,
                visit -> parts.probes().revoke(visit.actor(), visit.id()),
                "/probes");
    }

    private void show(Visit visit, Form form, Probes.@Nullable Created created) {
        Pages.render(
                visit.context(),
                "probes",
                new View(
                        visit,
                        form,
                        parts.probes().list(visit.actor()),
                        created,
                        parts.identity().origin()));
    }
}

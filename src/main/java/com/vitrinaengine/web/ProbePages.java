package com.vitrinaengine.web;

import com.vitrinaengine.core.InvalidInput;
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
        gate.get("/probes", visit -> show(visit, visit.form(), null));
        gate.post("/probes", this::create);
        gate.post("/probes/{id}/revoke", visit -> {
            parts.probes().revoke(visit.actor(), visit.id());
            visit.goTo("/probes");
        });
    }

    /** No redirect follows, since the token can be shown only now. */
    private void create(Visit visit) {
        Map<String, @Nullable Object> input = visit.form().pick("name", "lan");
        input.put("networks", visit.form().words("networks"));
        try {
            show(visit, Form.of(Map.of()), parts.probes().create(visit.actor(), Node.of(input)));
        } catch (InvalidInput e) {
            visit.context().status(422);
            show(visit, visit.form().with(e), null);
        }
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

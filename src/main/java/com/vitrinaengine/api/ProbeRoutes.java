package com.vitrinaengine.api;

import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.check.CheckKinds;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.probes.Location;
import com.vitrinaengine.probes.Probes;
import com.vitrinaengine.probes.RemoteProbe;
import com.vitrinaengine.probes.protocol.ProbeProtocol;
import com.vitrinaengine.scheduling.Scheduler;
import com.vitrinaengine.scheduling.remote.ProbeGateway;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Page;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import tools.jackson.core.JacksonException;

/** /probes for administrators, and the two routes that probes themselves call. */
public record ProbeRoutes(Scheduler scheduler, Probes probes, Time time, Clients clients) {
    public void register(ApiRouter router) {
        ApiRouter.ForRole administrator = router.forRole(Role.INSTANCE_ADMIN);
        administrator.get(
                "/probes", call -> Page.whole(probes.list(call.actor())).map(this::document));
        administrator.post("/probes", call -> {
            Probes.Created created = probes.create(call.actor(), call.body());
            scheduler.monitorsChanged();
            return call.created(document(created.probe()), Map.of("token", created.token()));
        });
        administrator.get("/probes/{id}", call -> document(probes.get(call.actor(), call.id())));
        administrator.delete("/probes/{id}", call -> {
            probes.revoke(call.actor(), call.id());
            scheduler.monitorsChanged();
        });
        router.routes().post(ProbeProtocol.WORK_PATH, context -> answer(context, pull(context, admit(context))));
        router.routes().post(ProbeProtocol.RESULTS_PATH, context -> {
            RemoteProbe probe = admit(context);
            ProbeProtocol.Upload upload = read(context, ProbeProtocol.Upload.class, ProbeProtocol.MAX_UPLOAD_KIB);
            if (upload.reports() == null || upload.reports().stream().anyMatch(Objects::isNull)) {
                throw malformed();
            }
            answer(context, gateway().takeIn(probe.location(), upload.reports()));
        });
    }

    private Documents.Probe document(RemoteProbe probe) {
        Location at = probe.location();
        return new Documents.Probe(
                probe.id(),
                at.name(),
                Lists.transform(at.networks(), String::valueOf),
                at.lan(),
                probe.state(time.now()),
                at.kinds(),
                probe.seenAt(),
                Columns.text(probe.address()),
                probe.reverseDns());
    }

    private ProbeProtocol.Work pull(Context context, RemoteProbe probe) {
        ProbeProtocol.Pull pull = read(context, ProbeProtocol.Pull.class, 1);
        RemoteProbe.Condition condition = pull.condition();
        if (condition == null || pull.kinds() == null) {
            throw malformed();
        }
        ProbeGateway gateway = gateway();
        probes.seen(
                probe,
                condition,
                CheckKinds.FOR_PROBES.stream().filter(pull.kinds()::contains).toList(),
                clients.of(context));
        return condition == RemoteProbe.Condition.CLOCK_OFF
                ? new ProbeProtocol.Work(time.now().toEpochMilli(), List.of())
                : gateway.handOut(probe.location());
    }

    private RemoteProbe admit(Context context) {
        RemoteProbe probe = ApiCall.bearer(context)
                .flatMap(probes::byToken)
                .orElseThrow(() -> ApiCall.unauthorised(context, "The token is not a probe's, or has been revoked."));
        String version = context.header(ProbeProtocol.VERSION_HEADER);
        if (!String.valueOf(ProbeProtocol.VERSION).equals(version)) {
            throw new HttpResponseException(
                    409,
                    "The server speaks version " + ProbeProtocol.VERSION + " of the probe protocol, and the probe "
                            + Text.quote(Strings.nullToEmpty(version)) + ". Run the same release on both.");
        }
        return probe;
    }

    private ProbeGateway gateway() {
        return scheduler
                .gateway()
                .orElseThrow(() -> new HttpResponseException(503, "The server is still loading its monitors."));
    }

    private static <T> T read(Context context, Class<T> type, int limitKib) {
        try {
            return Optional.ofNullable(Json.MAPPER.readValue(Bodies.read(context, limitKib), type))
                    .orElseThrow(ProbeRoutes::malformed);
        } catch (JacksonException e) {
            throw malformed();
        }
    }

    private static InvalidInput malformed() {
        return InvalidInput.of("The message is not one of version {0} of the probe protocol.", ProbeProtocol.VERSION);
    }

    private static void answer(Context context, Object message) {
        context.contentType("application/json").result(Json.MAPPER.writeValueAsBytes(message));
    }
}

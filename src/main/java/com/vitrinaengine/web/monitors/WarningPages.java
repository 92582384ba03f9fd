package com.vitrinaengine.web.monitors;

import static com.vitrinaengine.text.Words.t;

import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.core.state.OpenWarning;
import com.vitrinaengine.monitors.MonitorQueries;
import com.vitrinaengine.monitors.Monitors;
import com.vitrinaengine.text.Units;
import com.vitrinaengine.web.Flash;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;
import java.time.Instant;
import java.util.List;

/** The button that accepts one warning, on the home page and on a monitor's page. */
public record WarningPages(Monitors monitors, MonitorQueries queries) {
    public void register(PageRouter router) {
        router.forRole(Role.EDITOR).post("/monitors/{id}/accept-warning", this::accept);
    }

    /** Like "Rule failed for 5 min". */
    public static String headline(OpenWarning warning, Instant now) {
        return t("{0} for {1}", t(warning.code().title()), Units.between(warning.since(), now));
    }

    private void accept(PageRequest request) {
        String shown = request.form().value("warning");
        List<OpenWarning> accepted = monitors.warnings()
                .accept(request.actor(), request.id(), it -> it.version().equals(shown));
        String name =
                queries.get(request.workspace(), request.id()).monitor().spec().name();
        request.flash(
                accepted.isEmpty()
                        ? Flash.warning(t(
                                "Nothing was accepted: that warning of {0} has ended, changed or been accepted since it was shown.",
                                name))
                        : Flash.done(t(
                                "The warning “{0}” of {1} was accepted. It stays quiet for as long as it lasts.",
                                t(accepted.get(0).code().title()), name)));
        request.goTo(request.form().isTicked("home") ? "/" : "/monitors/" + request.id());
    }
}

package com.vitrinaengine.web;

import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.core.net.OptOutScope;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.optout.OptOut;
import com.vitrinaengine.optout.OptOuts;
import com.vitrinaengine.store.Page;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Consumer;

/** Where an administrator answers requests to stop, and sees what was decided. */
public record OptOutPages(OptOuts optOuts) {
    public record View(Visit visit, Form form, Page<OptOut> requests, Page<OptOut> decided) {}

    void register(Gate gate) {
        gate.get("/opt-outs", Role.INSTANCE_ADMIN, visit -> show(visit, visit.form()));
        action(
                gate,
                "/opt-outs",
                visit -> optOuts.add(
                        visit.actor(), scope(visit.form()), visit.form().parseIfGiven("note", OptOuts::parseNote)));
        action(gate, "/opt-outs/{id}/apply", visit -> optOuts.apply(visit.actor(), visit.id()));
        action(
                gate,
                "/opt-outs/{id}/end",
                visit -> optOuts.end(visit.actor(), visit.id(), visit.form().value("reason")));
    }

    /** From the two fields that this page and the public form share. */
    static OptOutScope scope(Form form) {
        WebUrl url = form.parse("url", WebUrl::parse);
        return form.value("scope").equals("host") ? OptOutScope.ofHost(url) : OptOutScope.ofUrl(url);
    }

    private void action(Gate gate, String path, Consumer<Visit> action) {
        gate.post(
                path,
                Role.INSTANCE_ADMIN,
                visit -> visit.submit(
                        () -> {
                            action.accept(visit);
                            return "/opt-outs";
                        },
                        form -> show(visit, form)));
    }

    private void show(Visit visit, Form form) {
        Pages.render(
                visit.context(),
                "optouts",
                new View(
                        visit,
                        form,
                        optOuts.list(visit.actor(), Set.of(OptOut.Stage.REQUESTED), visit.query("requests")),
                        optOuts.list(
                                visit.actor(),
                                EnumSet.complementOf(EnumSet.of(OptOut.Stage.REQUESTED)),
                                visit.query("cursor"))));
    }
}

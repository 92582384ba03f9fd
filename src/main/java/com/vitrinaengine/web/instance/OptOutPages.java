package com.vitrinaengine.web.instance;

import static com.vitrinaengine.text.Words.t;

import com.google.common.collect.ListMultimap;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.core.net.OptOutScope;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.monitors.MonitorQueries;
import com.vitrinaengine.monitors.MonitorRef;
import com.vitrinaengine.optout.OptOut;
import com.vitrinaengine.optout.OptOuts;
import com.vitrinaengine.store.Page;
import com.vitrinaengine.web.Flash;
import com.vitrinaengine.web.Form;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Where an administrator answers opt-out requests, and sees past decisions. */
public record OptOutPages(OptOuts optOuts, MonitorQueries queries) {
    private static final String PATH = "/opt-outs";

    public record OptOutsView(
            PageRequest request,
            Form form,
            Page<OptOut> requests,
            Page<OptOut> decided,
            ListMultimap<String, MonitorRef> covered) {}

    public void register(PageRouter router) {
        PageRouter.ForRole instanceAdmin = router.forRole(Role.INSTANCE_ADMIN);
        instanceAdmin.get(PATH, request -> show(request, request.form()));
        instanceAdmin.submit(PATH, this::add, PATH, this::show);
        instanceAdmin.submit(
                PATH + "/{id}/apply",
                request -> answer(request, optOuts.apply(request.actor(), request.id())),
                PATH,
                this::show);
        instanceAdmin.submit(PATH + "/{id}/end", this::end, PATH, this::show);
    }

    /** Reads the fields url and scope, which this page and the form on /bot share. */
    public static OptOutScope scope(Form form) {
        return form.value("scope").equals("host")
                ? OptOutScope.ofHost(form.parse("url", WebUrl::parse))
                : form.parse("url", OptOutScope::parse);
    }

    private void add(PageRequest request) {
        Form form = request.form();
        answer(request, optOuts.add(request.actor(), scope(form), form.parseIfGiven("note", OptOuts::parseNote)));
    }

    private void end(PageRequest request) {
        answer(
                request,
                optOuts.end(request.actor(), request.id(), request.form().value("reason")));
    }

    private void show(PageRequest request, Form form) {
        Page<OptOut> requests =
                optOuts.list(request.actor(), Set.of(OptOut.Stage.REQUESTED), request.query("requests"));
        Page<OptOut> decided = optOuts.list(
                request.actor(), EnumSet.complementOf(EnumSet.of(OptOut.Stage.REQUESTED)), request.query("cursor"));
        List<OptOutScope> scopes = Stream.concat(requests.items().stream(), decided.items().stream())
                .filter(it -> it.ended() == null)
                .map(OptOut::scope)
                .toList();
        request.render(
                "instance/optouts", new OptOutsView(request, form, requests, decided, queries.coveredBy(scopes)));
    }

    /** Says how an opt-out stands after it was added, applied or ended. */
    private static void answer(PageRequest request, OptOut optOut) {
        request.flash(Flash.done(
                switch (optOut.stage()) {
                    case REQUESTED -> t("The request about {0} waits for an answer.", optOut.scope());
                    case ACTIVE -> t("The opt-out of {0} is in force: its checks stop.", optOut.scope());
                    case DECLINED -> t("The request about {0} was declined.", optOut.scope());
                    case REMOVED -> t("The opt-out of {0} was ended.", optOut.scope());
                }));
    }
}

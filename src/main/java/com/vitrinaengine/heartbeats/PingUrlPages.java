package com.vitrinaengine.heartbeats;

import static com.vitrinaengine.text.Words.t;

import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.check.CheckSettings;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.monitors.Monitor;
import com.vitrinaengine.monitors.MonitorQueries;
import com.vitrinaengine.monitors.PingUrls;
import com.vitrinaengine.web.Flash;
import com.vitrinaengine.web.Form;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;
import com.vitrinaengine.web.Pages;
import gg.jte.Content;
import org.jspecify.annotations.Nullable;

/** The card that shows a heartbeat's ping URL with the lines to paste, and the forms that replace the URL. */
public record PingUrlPages(PingTokens tokens, MonitorQueries queries) {
    private static final String PATH = "/monitors/{id}/ping-url";

    /** @param open whether the card is unfolded */
    public record Card(PageRequest request, String monitorId, Recipes recipes, boolean postOnly, boolean open) {}

    public record OwnTokenView(PageRequest request, Form form, Monitor monitor) {}

    void register(PageRouter pages) {
        PageRouter.ForRole editor = pages.forRole(Role.EDITOR);
        editor.get(PATH, request -> show(request, Form.EMPTY));
        editor.submit(PATH, this::replace, "/monitors/{id}?ping=new", this::show);
    }

    /** Null for a reader who may not see the URL, and for a heartbeat that has been deleted or whose times are damaged. */
    static @Nullable Content card(PageRequest request, Monitor monitor, PingUrls.PingUrl ping) {
        CheckSettings settings = monitor.spec().check();
        boolean hasTimes = settings.has(HeartbeatCheck.PERIOD) || settings.has(HeartbeatCheck.SCHEDULE);
        if (!request.mayEdit() || monitor.life() != Monitor.Life.ACTIVE || !hasTimes) {
            return null;
        }
        return Pages.part(
                "heartbeats/pingUrl",
                new Card(
                        request,
                        monitor.id(),
                        new Recipes(ping.url(), settings),
                        settings.flag(HeartbeatCheck.POST_ONLY),
                        ping.lastSignal() == null || request.query("ping") != null));
    }

    private void replace(PageRequest request) {
        tokens.replace(request.actor(), monitor(request), Node.of(request.form().pick("token")));
        request.flash(Flash.done(t("The ping URL was replaced.")));
    }

    private void show(PageRequest request, Form form) {
        request.render("heartbeats/ownToken", new OwnTokenView(request, form, monitor(request)));
    }

    private Monitor monitor(PageRequest request) {
        return queries.get(request.workspace(), request.id()).monitor();
    }
}

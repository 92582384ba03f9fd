package com.vitrinaengine.web.monitors;

import static com.vitrinaengine.text.Words.n;
import static com.vitrinaengine.text.Words.t;

import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.monitors.BulkOutcome;
import com.vitrinaengine.monitors.DeletedMonitors;
import com.vitrinaengine.monitors.Filter;
import com.vitrinaengine.monitors.Monitor;
import com.vitrinaengine.monitors.MonitorQueries;
import com.vitrinaengine.monitors.Selections;
import com.vitrinaengine.store.Page;
import com.vitrinaengine.web.Flash;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;
import java.util.Map;

/** The list of deleted monitors, restoring those that are ticked, and erasing one. */
public record DeletedPages(MonitorQueries queries, DeletedMonitors deleted) {
    private static final String PATH = "/monitors/deleted";

    /** @param fingerprints see {@link Selections#fingerprints} */
    public record DeletedView(
            PageRequest request, Page<DeletedMonitors.Deleted> page, Map<String, Long> fingerprints) {}

    public void register(PageRouter router) {
        PageRouter.ForRole editor = router.forRole(Role.EDITOR);
        editor.page(
                PATH,
                "monitors/deleted",
                request -> new DeletedView(
                        request,
                        deleted.list(request.workspace(), filter(request), request.query("cursor")),
                        queries.selections().fingerprints(request.workspace(), filter(request), false)));
        editor.post("/monitors/restore", request -> request.goTo(restore(request)));
        editor.post("/monitors/{id}/erase", this::erase, PATH);
    }

    /** Returns the path to redirect to: the page of the only monitor, or else a list. */
    private String restore(PageRequest request) {
        Selections.Selected selected =
                queries.selections().find(request.workspace(), SelectionForm.read(request.form(), filter(request)));
        if (selected.monitors().isEmpty()) {
            request.flash(BulkPages.nothingSelected(selected));
            return request.linkTo(PATH);
        }
        if (selected.outdated()) {
            request.flash(
                    Flash.warning(
                            t(
                                    "Nothing was restored, because this list has changed since you ticked all of it. Check it, and tick again.")));
            return request.linkTo(PATH);
        }
        try {
            BulkOutcome outcome = deleted.restore(
                    request.actor(), selected.ids(), request.form().isTicked(MonitorForm.AGAIN));
            new BulkAnswer(count -> n(count, "{0} monitor was restored:", "{0} monitors were restored:"))
                    .tell(request, selected, outcome);
            return selected.monitors().size() == 1
                    ? "/monitors/" + selected.ids().get(0)
                    : outcome.byEffect().containsKey(BulkOutcome.Effect.DUPLICATE) ? request.linkTo(PATH) : "/monitors";
        } catch (InvalidInput e) {
            request.flash(Flash.warning(t("Nothing was restored. {0}", e.phrase())));
            return request.linkTo(PATH);
        }
    }

    private void erase(PageRequest request) {
        Monitor erased = deleted.erase(request.actor(), request.id());
        request.flash(Flash.done(
                t("“{0}” was erased, with its history.", erased.spec().name())));
    }

    private static Filter filter(PageRequest request) {
        return Filter.read(request::query).amongDeleted();
    }
}

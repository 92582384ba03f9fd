@import gg.jte.Content
@import java.util.List
@import static com.vitrinaengine.text.Words.n
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.monitors.MonitorListPages.BulkChangeView view
!{var request = view.request();}
!{var form = view.form();}
!{long count = view.selection().count();}
!{String action = request.linkTo("/monitors/bulk");}
!{Content guard = @`
  @template.part.csrf(request)
  @for(var key : view.selection().keys().entrySet())
    <input type="hidden" name="${key.getKey()}" value="${key.getValue()}">
  @endfor
`;}
@template.part.page(t("Monitors"), request, section = "/monitors", content = @`
  <h1>${n(count, "Change {0} monitor", "Change {0} monitors")}</h1>
  <p class="text-muted">
    ${String.join(", ", view.selection().names())}${count > view.selection().names().size() ? ", …" : ""}
  </p>
  @template.part.formError(form)
  <form method="post" action="${action}" class="card actions">
    ${guard}
    <button class="button-quiet" name="paused" value="true">${t("Pause")}</button>
    <button class="button-quiet" name="paused" value="false">${t("Resume")}</button>
  </form>
  <form method="post" action="${action}" class="card columns">
    ${guard}
    <p class="columns-whole text-muted">${t("What you leave empty stays as it is.")}</p>
    @template.part.picker(form, "add_tags", t("Add tags"), from = "tags", open = true)
    @template.part.picker(form, "remove_tags", t("Remove tags"), from = "tags")
    @template.part.duration(form, "interval", t("Check every"), hint = t("From a minute to 24 hours."))
    @template.part.field(form, "confirm_after", t("Down after"), hint = t("Failed checks in a row."))
    @template.part.duration(form, "timeout", t("Timeout"), units = List.of("s", "ms"), hint = t("At most 45s."))
    @template.part.field(form, "expect_status", t("Expected status"), hint = t("Codes and ranges, like 200-299,401."))
    @template.part.picker(form, "channels", t("Tell only these channels"), from = "channels")
    @template.part.picker(form, "locations", t("Check only from"), from = "probes")
    @template.part.submit(t("Save"), cancelTo = request.linkTo("/monitors"))
  </form>
  <details class="card confirm">
    <summary>${n(count, "Delete {0} monitor", "Delete {0} monitors")}</summary>
    <form method="post" action="${action}">
      ${guard}
      <p>${t("For 30 days, this can be undone. Then results, uptime and incidents are erased.")}</p>
      <button class="button-danger" name="delete" value="true">${t("Yes, I am sure")}</button>
    </form>
  </details>
`)

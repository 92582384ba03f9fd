@import com.vitrinaengine.web.Formats
@import com.vitrinaengine.web.monitors.MonitorForm
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.DeletedMonitorPage view
!{var request = view.request();}
!{var monitor = view.deleted().monitor();}
@template.part.page(monitor.spec().name(), request, section = "/monitors", content = @`
  @if(view.refusesForm())<p class="notice notice-serious" role="alert">${t("Nothing was changed.")}</p>@endif
  <h1>${monitor.spec().name()}</h1>
  <p class="text-muted">${Formats.target(monitor.spec())}</p>
  <div class="card">
    <p>
      <b>${view.standsForIncident() ? t("This incident's monitor was deleted.") : t("This monitor was deleted.")}</b>
      @template.part.time(view.deleted().at())
    </p>
    <p>${t("It can be restored, with its history, until")} @template.part.time(view.deleted().restorableUntil()).</p>
    @if(view.twin() != null)
      <p>${t("Another monitor has its URL:")} <a href="/monitors/${view.twin().id()}">${view.twin().name()}</a></p>
    @endif
    @if(request.mayEdit())
      <form method="post" action="/monitors/restore" class="actions">
        @template.part.csrf(request)
        <input type="hidden" name="ids" value="${monitor.id()}">
        <input type="hidden" name="${MonitorForm.AGAIN}" value="${view.twin() == null ? "false" : "true"}">
        <button>${view.twin() == null ? t("Restore") : t("Restore as a second monitor")}</button>
        <a class="button button-quiet" href="/monitors/deleted">${t("All deleted monitors")}</a>
      </form>
    @endif
  </div>
`)

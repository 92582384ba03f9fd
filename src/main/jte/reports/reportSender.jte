@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.reports.ReportPages.SenderView view
!{var request = view.request();}
!{var form = view.form();}
@template.part.page(t("Sender of reports"), request, section = "/reports", content = @`
  <h1>${t("Sender of reports")}</h1>
  <p class="text-muted">${t("Your name and logo stand at the head of each report.")}</p>
  @if(view.sender().shared() && !request.actor().administrator())
    <p class="card">
      ${view.sender().name()} <span class="text-muted">${t("Only an instance administrator may do this.")}</span>
    </p>
  @else
    @template.part.formError(form)
    <form method="post" action="/reports/sender" class="card stack">
      @template.part.csrf(request, form)
      @template.part.field(form, "name", t("Name"))
      @if(request.actor().administrator())
        <div>
          @template.part.tick(form, "shared", t("Also use this for workspaces that have no sender of their own"))
        </div>
      @endif
      <div class="actions"><button>${t("Save")}</button><a class="button button-quiet"
          href="/reports">${t("Cancel")}</a></div>
    </form>
    @template.part.logo(request, form, path = "/reports/sender/logo", present = view.sender().logo() != null)
  @endif
`)

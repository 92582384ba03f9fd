@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.incidents.IncidentPages.IncidentsView view
@template.part.page(t("Incidents"), view.request(), section = "/incidents", content = @`
  <h1>${t("Incidents")}</h1>
  @if(view.list().incidents().isEmpty())
    <p class="text-muted">${t("None so far. Each outage will show here, with its cause and its length.")}</p>
  @else
    @template.incidents.part.incidents(view.list(), view.request().now(), view.request(), named = true)
    @template.part.more(view.request(), view.next())
  @endif
`)

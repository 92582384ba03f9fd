@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.PageRequest request
@param com.vitrinaengine.history.Incidents.Incident incident
@param String next = null
<%-- Who has acknowledged an incident, or a button to do so. The button leads to "next", or else to the incident. --%>
@if(incident.acknowledgedBy() != null)
  <p>${t("Acknowledged by {0}", incident.acknowledgedBy())} · @template.part.time(incident.acknowledgedAt())</p>
@elseif(incident.awaitsAcknowledgement() && request.mayEdit())
  <form method="post" action="/incidents/${incident.id()}/acknowledge">
    @template.part.csrf(request)
    @if(next != null)<input type="hidden" name="next" value="${next}">@endif
    <button class="button-quiet">${t("Acknowledge")}</button>
  </form>
@endif

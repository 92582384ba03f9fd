@import com.vitrinaengine.core.state.State
@import com.vitrinaengine.history.Incidents.Incident
@import com.vitrinaengine.text.Units
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.incidents.IncidentPages.AcknowledgeView view
!{boolean waiting = view.incidents().stream().anyMatch(Incident::awaitsAcknowledgement);}
@template.part.page(t("Acknowledge"), width = "page-narrow", content = @`
  <h1>${waiting ? t("Are you on it?") : t("Nothing more to acknowledge")}</h1>
  @if(waiting)
    <p>${t("Acknowledging stops the reminders and the escalation. The recovery is still announced.")}</p>
    <form method="post"><button>${t("Acknowledge")}</button></form>
  @endif
  @if(!view.incidents().isEmpty())
    <ul class="card list">
      @for(Incident it : view.incidents())
        <li>
          <b>${it.monitorName()}</b>
          @if(it.endedAt() != null)
            <span class="text-muted">${t("over")}</span>
          @else
            @template.part.state(State.DOWN,
                word = it.acknowledgedAt() == null
                    ? t("{0} for {1}", t("Down"), Units.between(it.startedAt(), view.now()))
                    : t("Acknowledged"))
          @endif
        </li>
      @endfor
    </ul>
  @endif
`)

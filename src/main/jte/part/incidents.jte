@import com.vitrinaengine.core.state.State
@import com.vitrinaengine.web.Show
@import static com.vitrinaengine.web.Words.said
@import static com.vitrinaengine.web.Words.t
@param java.util.List<com.vitrinaengine.history.Incidents.Incident> incidents
@param java.time.Instant now
@param boolean named = false
<ul class="card trouble">
  @for(var it : incidents)
    <li>
      <span>@if(named)<a href="/monitors/${it.monitorId()}">${it.monitorName()}</a> · @endif@template.part.time(it.startedAt())</span>
      @if(it.endedAt() == null)@template.part.state(state = State.DOWN, word = t("{0} for {1}", t("Down"), Show.between(it.startedAt(), now)))@else<span class="number">${Show.between(it.startedAt(), it.endedAt())}</span>@endif
      <p>${said(it.message())}</p>
    </li>
  @endfor
</ul>

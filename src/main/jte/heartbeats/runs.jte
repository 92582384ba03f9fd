@import com.vitrinaengine.heartbeats.RunPages
@import com.vitrinaengine.text.Units
@import static com.vitrinaengine.text.Words.t
@param RunPages.RunTable table
<div class="heading">
  <h2>${t("Latest runs")}</h2>
  @if(table.lacksStarts())
    <span class="text-muted">${t("A run has a run time only if the job calls /start when it begins.")}</span>
  @endif
</div>
@if(table.runs().items().isEmpty())
  <div class="card text-muted">
    ${t("No run has been recorded yet. Each run that calls the ping URL is listed here.")}
  </div>
@else
  <div class="card card-flush">
    <table id="runs">
      <thead>
        <tr>
          <th class="phone-hidden">${t("Started")}</th>
          <th class="phone-hidden">${t("Ended")}</th>
          <th>${t("Result")}</th>
          <th class="text-number">${t("Run time")}</th>
          <th class="text-number">${t("Exit status")}</th>
        </tr>
      </thead>
      <tbody>
        @for(var run : table.runs().items())
          !{var when = run.startedAt() != null ? run.startedAt() : run.endedAt();}
          <tr>
            <td class="phone-hidden">
              @if(run.startedAt() != null)@template.part.time(run.startedAt())@else${Units.NONE}@endif
            </td>
            <td class="phone-hidden">
              @if(run.endedAt() != null)@template.part.time(run.endedAt())@else${Units.NONE}@endif
            </td>
            <td class="table-prose">
              @template.part.state(table.state(run), table.outcome(run))
              @if(when != null)<small class="phone-only">@template.part.time(when)</small>@endif
              @if(run.failure() != null && run.exitStatus() == null)<small>${t(run.failure())}</small>@endif
            </td>
            <td class="text-number">${Units.millis(run.millis())}</td>
            <td class="text-number">${run.exitStatus() == null ? Units.NONE : run.exitStatus().toString()}</td>
          </tr>
        @endfor
      </tbody>
    </table>
  </div>
  @template.part.more(table.request(), table.runs().next(), RunPages.CURSOR)
@endif

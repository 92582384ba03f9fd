@import com.vitrinaengine.core.check.Outcome
@import com.vitrinaengine.text.Units
@import com.vitrinaengine.web.monitors.MonitorPages
@import static com.vitrinaengine.text.Words.t
@param MonitorPages.MonitorView view
!{var request = view.request();}
@if(view.hasRemoteResults())
  <div class="card card-flush">
    <table>
      <thead>
        <tr>
          <th>${t("Location")}</th>
          <th class="text-number">${t("Median")}</th>
          <th class="text-number">p95</th>
          <th class="text-number phone-hidden">${t("Up")}</th>
          <th class="text-number">${t("Failed")}</th>
        </tr>
      </thead>
      <tbody>
        @for(var place : view.chart().series().byLocation().entrySet())
          !{boolean chosen = place.getKey().equals(request.query("location"));}
          <tr>
            <td class="table-grow">
              <a href="${request.link("location", chosen ? null : place.getKey())}"
                  aria-current="${chosen ? "true" : null}">${place.getKey()}</a>
              @if(chosen) <span class="tag">${t("in the chart")}</span>@endif
            </td>
            <td class="text-number">${Units.millis(place.getValue().percentile(50))}</td>
            <td class="text-number">${Units.millis(place.getValue().percentile(95))}</td>
            <td class="text-number phone-hidden">${place.getValue().count(Outcome.UP)}</td>
            <td class="text-number">${place.getValue().count(Outcome.DOWN)}</td>
          </tr>
        @endfor
      </tbody>
    </table>
  </div>
@endif

@import com.vitrinaengine.text.Units
@import com.vitrinaengine.web.Formats
@import com.vitrinaengine.web.monitors.ImportPreview
@import static com.vitrinaengine.text.Words.t
@param java.util.List<ImportPreview.Row> rows
@param boolean choice
<div class="card card-flush">
  <table>
    <thead>
      <tr>
        @if(choice)<th><input type="checkbox" data-tick-all checked aria-label="${t("Tick all")}"></th>@endif
        <th>${t("Monitor")}</th>
        <th class="phone-hidden">${t("Tags")}</th>
        <th class="text-number">${t("Interval")}</th>
      </tr>
    </thead>
    <tbody>
      @for(var row : rows)
        !{var spec = row.spec();}
        <tr>
          @if(choice)
            <td>@if(row.note().isAdded())<input type="checkbox" name="${ImportPreview.TICK}${row.position()}"
                value="true" checked aria-label="${spec.name()}">@endif</td>
          @endif
          <td class="table-prose">
            <b>${spec.name()}</b>@if(spec.paused())<span class="tag">${t("Paused")}</span>@endif
            <small>${Formats.target(spec)}</small>
            @if(!spec.tags().isEmpty())<small class="phone-only">${String.join(" · ", spec.tags())}</small>@endif
            @if(row.present() != null)
              <small><b>${t("Skipped")}</b> ${t("It is monitored already:")}
                <a href="/monitors/${row.present().id()}">${row.present().name()}</a></small>
            @elseif(!row.note().isAdded())
              <small><b>${t("Skipped")}</b> ${t(row.note().reasons())}</small>
            @endif
          </td>
          <td class="phone-hidden">@for(String tag : spec.tags())<span class="tag">${tag}</span>@endfor</td>
          <td class="text-number">${spec.url().url() == null ? "–" : Units.setting(spec.interval())}</td>
        </tr>
      @endfor
    </tbody>
  </table>
</div>

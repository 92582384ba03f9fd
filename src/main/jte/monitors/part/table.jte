@import com.vitrinaengine.core.Text
@import com.vitrinaengine.core.state.State
@import com.vitrinaengine.text.Units
@import com.vitrinaengine.web.Formats
@import com.vitrinaengine.web.monitors.MonitorListPages
@import com.vitrinaengine.web.monitors.MonitorTable
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.PageRequest request
@param MonitorTable table
@param boolean filtered = false
@param MonitorListPages.MonitorsView list = null
@param boolean wholePage = false
!{boolean ticks = list != null && list.request().mayEdit();}
!{var now = table.now();}
<div class="card card-flush">
  <table class="monitors ${ticks ? "monitors-ticked" : ""}">
    <thead>
      <tr>
        @if(ticks)
          <td class="monitors-box">
            @if(wholePage)<input type="checkbox" data-tick-all aria-label="${t("Tick all on this page")}" hidden>@endif
          </td>
        @endif
        @template.monitors.part.heading(list, "state", t("State"))
        @template.monitors.part.heading(list, "name", t("Monitor"))
        <th class="phone-hidden">${t("Last 24 hours")}</th>
        @template.monitors.part.heading(list, "uptime", t("Uptime"), style = "text-number")
        @template.monitors.part.heading(list, "latency", t("Latency"), style = "text-number")
        @template.monitors.part.heading(list, "expiry", t("Expiry"), style = "text-number phone-hidden")
      </tr>
    </thead>
    <tbody>
      @for(MonitorTable.TableRow row : table.rows())
        !{var monitor = row.monitorWithStatus().monitor();}
        !{var status = row.monitorWithStatus().status();}
        <tr>
          @if(ticks)
            <td class="monitors-box">@template.monitors.list.rowBox(monitor)</td>
          @endif
          <td class="monitors-state">
            !{boolean partial = status.state(now) == State.UP && status.monitorState().observed().isPartial();}
            !{var warnings = status.monitorState().warnings().open();}
            @if(status.state(now) == State.UP && !partial && !warnings.isEmpty())
              @template.part.warning(t("Warning"))
            @else
              @template.part.state(partial ? State.BLOCKED : status.state(now), partial ? t("Partial outage") : null)
            @endif
            @if(row.inMaintenance())
              <small>${t("in maintenance")}</small>
            @elseif(status.monitorState().observed().isSlow())
              <small>${t("slow")}</small>
            @elseif(!partial && status.monitorState().health().failures() > 0)
              <small>${t("last check failed")}</small>
            @endif
          </td>
          <td class="table-grow monitors-name">
            <a href="/monitors/${monitor.id()}">${monitor.spec().name()}</a>
            @for(String tag : monitor.spec().tags())<span class="tag">${tag}</span>@endfor
            <small>${Formats.target(monitor.spec())}</small>
            @for(var warning : warnings)
              <small title="${t(warning.message())}">${t("Warning: {0}", t(warning.code().title()))}</small>
            @endfor
            !{var real = row.realInterval();}
            @if(real != null)
              <small title="${t(real.reason())}">
                ${t("shares its URL: checked every {0}", Units.setting(real.length()))}
              </small>
            @endif
          </td>
          <td class="phone-hidden">
            <span class="strip" role="img" aria-label="${Formats.uptimeOver(row.day(), 1)}">
              @for(State hour : row.hours())<i data-state="${Text.code(hour)}"></i>@endfor
            </span>
          </td>
          <td class="text-number">${Units.percent(row.day())}</td>
          <td class="text-number">${Units.millis(status.latest().latency())}</td>
          <td class="text-number phone-hidden">@template.monitors.part.timeLeft(status, request)</td>
        </tr>
      @else
        <tr>
          <td colspan="7" class="text-muted table-prose">
            @if(filtered)
              ${t("Nothing matches.")} <a href="/monitors">${t("All monitors")}</a>
            @else
              ${t("No monitors yet")}
            @endif
          </td>
        </tr>
      @endfor
    </tbody>
  </table>
</div>

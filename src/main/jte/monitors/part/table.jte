@import com.vitrinaengine.core.Durations
@import com.vitrinaengine.core.Text
@import com.vitrinaengine.core.state.State
@import com.vitrinaengine.text.Units
@import com.vitrinaengine.web.Formats
@import com.vitrinaengine.web.monitors.MonitorListPages
@import com.vitrinaengine.web.monitors.MonitorTable
@import static com.vitrinaengine.text.Words.t
@param MonitorTable table
@param boolean filtered = false
@param MonitorListPages.MonitorsView list = null
!{boolean ticks = list != null && list.request().mayEdit();}
!{var now = table.now();}
<div class="card flush">
  <table class="monitors ${ticks ? "ticked" : ""}">
    <thead>
      <tr>
        @if(ticks)
          <td class="box"><input type="checkbox" data-tick-all aria-label="${t("Tick all of these")}"></td>
        @endif
        @template.monitors.part.heading(list, "state", t("State"), "")
        @template.monitors.part.heading(list, "name", t("Monitor"), "")
        <th class="wide">${t("Last 24 hours")}</th>
        @template.monitors.part.heading(list, "uptime", t("Uptime"), "number")
        @template.monitors.part.heading(list, "latency", t("Latency"), "number")
        @template.monitors.part.heading(list, "expiry", t("Expiry"), "number wide")
      </tr>
    </thead>
    <tbody>
      @for(MonitorTable.TableRow row : table.rows())
        !{var monitor = row.monitorWithStatus().monitor();}
        !{var status = row.monitorWithStatus().status();}
        <tr>
          @if(ticks)
            <td class="box">
              <input type="checkbox" name="${MonitorListPages.PICK}${monitor.id()}" value="true"
                  aria-label="${monitor.spec().name()}">
            </td>
          @endif
          <td class="standing">
            !{boolean partial = status.state(now) == State.UP && status.monitorState().observed().isPartial();}
            @template.part.state(partial ? State.BLOCKED : status.state(now), partial ? t("Partial outage") : null)
            @if(row.inMaintenance())
              <small>${t("in maintenance")}</small>
            @elseif(status.monitorState().observed().isSlow())
              <small>${t("slow")}</small>
            @elseif(!partial && status.monitorState().health().failures() > 0)
              <small>${t("last check failed")}</small>
            @endif
          </td>
          <td class="grow">
            <a href="/monitors/${monitor.id()}">${monitor.spec().name()}</a>
            @for(String tag : monitor.spec().tags())<span class="tag">${tag}</span>@endfor
            <small>${Formats.target(monitor.spec())}</small>
            !{var real = row.realInterval();}
            @if(real != null)
              <small title="${t(real.reason())}">
                ${t("shares its URL: checked every {0}", Durations.format(real.length()))}
              </small>
            @endif
          </td>
          <td class="wide">
            <span class="hours" role="img" aria-label="${Formats.observed(row.day())}">
              @for(State hour : row.hours())<i class="${Text.code(hour)}"></i>@endfor
            </span>
          </td>
          <td class="number">${Units.percent(row.day())}</td>
          <td class="number">${Units.millis(status.latest().latency())}</td>
          <td class="number wide">@template.monitors.part.expiry(status.latest().expiresAt(), now)</td>
        </tr>
      @else
        <tr>
          <td colspan="7" class="muted">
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

@import com.vitrinaengine.core.Durations
@import com.vitrinaengine.text.Units
@import com.vitrinaengine.web.monitors.MonitorPages
@import static com.vitrinaengine.text.Words.t
@param MonitorPages.MonitorView view
!{var request = view.request();}
!{var monitor = view.monitorWithStatus().monitor();}
!{var panel = view.panel();}
!{var phases = monitor.spec().kind().phases(monitor.spec().check());}
@if(panel.timeLabels() != null)
  <div class="heading">
    <h2>${panel.timeLabels().chart()}</h2>
    <nav id="ranges" class="filters" aria-label="${t("Range")}">
      @for(String range : MonitorPages.RANGES)
        <a id="range-${range}" href="${request.link("range", range, "from", null, "to", null)}"
            aria-current="${range.equals(view.range()) ? "true" : null}">
          ${range.equals("24h") ? "24 h" : Units.length(Durations.parse(range))}
        </a>
      @endfor
    </nav>
  </div>
  @template.monitors.part.chart(panel.timeLabels().chart(), view.chart(), phases)
  <small>
    ${view.range().isEmpty()
        ? t("Zoomed in. Choose a range above to go back.")
        : t("Drag across the chart to zoom in.")}
  </small>
@endif

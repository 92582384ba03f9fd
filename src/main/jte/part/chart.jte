@import com.vitrinaengine.core.Text
@import com.vitrinaengine.web.PhaseChart
@import com.vitrinaengine.web.Show
@param PhaseChart chart
<figure class="card chart">
  <figcaption>
    <span class="muted">0 to ${Show.millis(chart.topMillis())}</span>
    <ul class="legend">
      @for(int phase = 0; phase < PhaseChart.PHASES.size(); phase++)
        <li class="phase-${phase}">${PhaseChart.PHASES.get(phase)}</li>
      @endfor
    </ul>
  </figcaption>
  <svg viewBox="0 0 ${PhaseChart.SLOTS * PhaseChart.SLOT_WIDTH} ${PhaseChart.HEIGHT}" preserveAspectRatio="none" role="img"
       aria-label="Latency of the latest checks by phase. The table below has the same figures.">
    @for(PhaseChart.Bar bar : chart.bars())
      <g>
        <title>${Show.utc(bar.result().at())}: ${bar.result().finding().message()}</title>
        @if(bar.segments().isEmpty())
          <rect class="failed ${Text.code(bar.result().outcome())}" x="${bar.x() + 1}" y="0" width="8" height="${PhaseChart.HEIGHT}"></rect>
        @endif
        @for(PhaseChart.Segment segment : bar.segments())
          <rect class="phase-${segment.phase()}" x="${bar.x() + 1}" y="${segment.y()}" width="8" height="${segment.height()}"></rect>
        @endfor
      </g>
    @endfor
  </svg>
</figure>

@param com.vitrinaengine.web.reports.ReportPages.ReportView view
!{var layout = view.layout();}
!{var chart = layout.chart();}
<h2>${chart.title()}</h2>
<div class="card scrolls" tabindex="0">
  !{double step = 760.0 / Math.max(7, chart.bars().size());}
  <svg class="report-chart" viewBox="0 0 900 150" role="img" aria-label="${chart.title()}">
    @for(int i = 0; i < chart.bars().size(); i++)
      !{var bar = chart.bars().get(i);}
      <rect class="${bar.met() == null ? "report-unseen" : bar.met() ? "report-met" : "report-missed"}"
          x="${(float) (50 + (i + 0.1) * step)}" y="${(float) (130 - 120 * bar.height())}"
          width="${(float) (step * 0.8)}" height="${(float) (120 * bar.height())}">
        <title>${bar.description()}</title>
      </rect>
      <text x="${(float) (50 + (i + 0.5) * step)}" y="145" text-anchor="middle">${bar.label()}</text>
    @endfor
    !{float target = (float) (130 - 120 * chart.targetHeight());}
    <line x1="50" x2="810" y1="${target}" y2="${target}"></line>
    <text x="815" y="${target + 4}">${chart.target()}</text>
    <text x="45" y="14" text-anchor="end">${chart.top()}</text>
    <text x="45" y="130" text-anchor="end">${chart.bottom()}</text>
  </svg>
</div>

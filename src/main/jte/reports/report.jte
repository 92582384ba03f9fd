@import com.vitrinaengine.core.state.State
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.reports.ReportPages.View view
!{var layout = view.layout();}
@template.part.page(title = layout.title(), request = view.request(), section = "/reports", content = @`
  !{String self = view.schedule() == null ? "/reports/view" : "/monthly-reports/" + view.schedule().id() + "/preview";}
  !{var chart = layout.chart();}
  @if(view.schedule() != null && view.request().mayEdit())
    @if(view.request().query("sent") != null)<p class="notice good" role="status">${t("The mail server has taken the test.")}</p>@endif
    @template.part.formError(view.form())
    <form method="post" action="/monthly-reports/${view.schedule().id()}/test" class="card stack">
      @template.part.csrf(view.request())
      @template.part.field(form = view.form(), name = "to", type = "email", label = t("Send a test to"), required = true, hint = t("This is the next report, so far. Its own recipients get nothing now."))
      <button class="quiet">${t("Send a test")}</button>
    </form>
  @endif
  @if(view.unnamed() > 0)<p class="notice">${com.vitrinaengine.text.Words.n(view.unnamed(), "{0} monitor has no public name, and is only numbered. Give it one in its settings.", "{0} monitors have no public name, and are only numbered. Give each one in its settings.")}</p>@endif
  <div lang="${layout.language()}">
    <p class="letterhead">@if(layout.sender().logo() != null)<img class="logo" src="/reports/sender/logo" alt="">@endif<b>${layout.sender().name()}</b><span class="muted">${layout.issued()}</span></p>
    <div class="heading">
      <div><p class="muted">${layout.kind()} · ${layout.period()}</p><h1>${layout.title()}</h1><p class="muted">${layout.range()}</p></div>
      <div class="actions"><a class="button" href="${view.request().linkToAll(self, "format=pdf")}">PDF</a><a class="button quiet" href="${view.request().linkToAll(self, "format=csv")}">CSV</a></div>
    </div>
    <section class="card standing">
      <h2 class="wraps">@template.part.state(state = layout.met() == null ? State.UNKNOWN : layout.met() ? State.UP : State.DOWN, word = layout.verdict())</h2>
      <dl class="figures four">@for(var figure : layout.figures())<div><dt>${figure.label()}</dt><dd>${figure.value()}<small>${figure.note()}</small></dd></div>@endfor</dl>
    </section>
    <h2>${chart.title()}</h2>
    <div class="card scrolls" tabindex="0">
      !{double step = 760.0 / Math.max(7, chart.bars().size());}
      <svg class="days" viewBox="0 0 900 150" role="img" aria-label="${chart.title()}">
        @for(int i = 0; i < chart.bars().size(); i++)
          !{var bar = chart.bars().get(i);}
          <rect class="${bar.met() == null ? "unseen" : bar.met() ? "met" : "missed"}" x="${(float) (50 + (i + 0.1) * step)}" y="${(float) (130 - 120 * bar.height())}" width="${(float) (step * 0.8)}" height="${(float) (120 * bar.height())}"><title>${bar.description()}</title></rect>
          <text x="${(float) (50 + (i + 0.5) * step)}" y="145" text-anchor="middle">${bar.label()}</text>
        @endfor
        !{float target = (float) (130 - 120 * chart.targetHeight());}
        <line x1="50" x2="810" y1="${target}" y2="${target}"></line>
        <text x="815" y="${target + 4}">${chart.target()}</text>
        <text x="45" y="14" text-anchor="end">${chart.top()}</text>
        <text x="45" y="130" text-anchor="end">${chart.foot()}</text>
      </svg>
    </div>
    @for(var table : layout.tables())
      <h2>${table.title()}</h2>
      @if(table.rows().isEmpty())
        <p class="card muted">${table.whenEmpty()}</p>
      @else
        <div class="card flush" tabindex="0">
          <table class="report">
            <thead><tr>@for(var column : table.columns())<th class="${column.numeric() ? "number" : null}">${column.title()}</th>@endfor</tr></thead>
            <tbody>
            @for(var row : table.rows())
              <tr class="${row.alarming() ? "error" : null}">@for(int i = 0; i < row.cells().size(); i++)<td class="${table.columns().get(i).numeric() ? "number" : null}">${row.cells().get(i)}</td>@endfor</tr>
            @endfor
            </tbody>
          </table>
        </div>
      @endif
    @endfor
    <h2>${layout.rulesTitle()}</h2>
    <ul class="muted">@for(String rule : layout.rules())<li>${rule}</li>@endfor</ul>
  </div>
`)

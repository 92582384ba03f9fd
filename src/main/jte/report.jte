@import com.vitrinaengine.core.state.State
@param com.vitrinaengine.web.ReportPages.View view
!{var sheet = view.sheet();}
@template.part.page(title = sheet.title(), visit = view.visit(), section = "/reports", content = @`
  <div lang="${sheet.language()}">
    <div class="heading">
      <div><p class="muted">${sheet.kind()} · ${sheet.period()}</p><h1>${sheet.title()}</h1><p class="muted">${sheet.range()}</p></div>
      <div class="actions"><a class="button" href="${view.visit().context().path() + "?format=pdf&" + java.util.Objects.toString(view.visit().context().queryString(), "")}">PDF</a><a class="button quiet" href="${view.visit().context().path() + "?format=csv&" + java.util.Objects.toString(view.visit().context().queryString(), "")}">CSV</a></div>
    </div>
    <section class="card standing">
      <h2 class="wraps">@template.part.state(state = sheet.met() == null ? State.UNKNOWN : sheet.met() ? State.UP : State.DOWN, word = sheet.verdict())</h2>
      <dl class="figures four">@for(var figure : sheet.figures())<div><dt>${figure.label()}</dt><dd>${figure.value()}<small>${figure.note()}</small></dd></div>@endfor</dl>
    </section>
    @for(var table : sheet.tables())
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
    <h2>${sheet.rulesTitle()}</h2>
    <ul class="muted">@for(String rule : sheet.rules())<li>${rule}</li>@endfor</ul>
  </div>
`)

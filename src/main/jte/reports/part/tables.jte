@param com.vitrinaengine.web.reports.ReportPages.ReportView view
!{var layout = view.layout();}
@for(var table : layout.tables())
  <h2>${table.title()}</h2>
  @if(table.rows().isEmpty())
    <p class="card muted">${table.whenEmpty()}</p>
  @else
    <div class="card flush" tabindex="0">
      <table class="report">
        <thead>
          <tr>
            @for(var column : table.columns())
              <th class="${column.numeric() ? "number" : null}">${column.title()}</th>
            @endfor
          </tr>
        </thead>
        <tbody>
          @for(var row : table.rows())
            <tr class="${row.alarming() ? "error" : null}">
              @for(int i = 0; i < row.cells().size(); i++)
                <td class="${table.columns().get(i).numeric() ? "number" : null}">${row.cells().get(i)}</td>
              @endfor
            </tr>
          @endfor
        </tbody>
      </table>
    </div>
  @endif
@endfor

@import com.vitrinaengine.core.state.State
@import com.vitrinaengine.text.Units
@import com.vitrinaengine.web.Formats
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.incidents.MaintenancePages.MaintenanceView view
!{var request = view.request();}
@template.part.page(t("Maintenance"), request, section = "/maintenance", content = @`
  <div class="heading">
    <div>
      <h1>${t("Maintenance")}</h1>
      <p class="text-muted">${t("Checks go on, alerts wait, and the time counts neither as up nor as down.")}</p>
    </div>
    @if(request.mayEdit())<a class="button" href="/maintenance/new">${t("Add a window")}</a>@endif
  </div>
  @if(view.rows().isEmpty())
    <p class="card text-muted">${t("No windows yet. Start one now, plan one, or make one that recurs.")}</p>
  @else
    <ul class="card list list-centred">
      @for(var row : view.rows())
        !{var window = row.window().spec();}
        !{boolean open = row.next() != null && row.next().contains(request.now());}
        <li id="${row.window().id()}">
          <span>
            <b>${window.name()}</b>
            @if(row.window().damaged())
              <br>@template.part.damaged(row.window())
            @else
              @if(open)
                @template.part.state(State.PAUSED,
                    t("Under way, for {0} more", Units.between(request.now(), row.next().to())))
              @elseif(row.next() == null)
                <span class="tag">${t("over")}</span>
              @endif
              <small>
                ${Units.moment(row.next() == null ? window.startsAt() : row.next().from(), window.zone())} ·
                ${Units.length(window.duration())}
                @if(window.recurs())
                  · ${t("recurs: {0}", String.join(", ", window.days().stream().map(Formats::dayOfWindow).toList()))}
                @endif
                ·
                ${row.covers()}
              </small>
            @endif
          </span>
          @if(row.window().fromConfig())
            <span class="text-muted">${t("Set in the config file")}</span>
          @elseif(request.mayEdit())
            <div class="actions">
              @if(open && !window.recurs())
                @template.part.button(request, "/maintenance/" + row.window().id() + "/delete", t("End now"))
              @endif
              <a class="button button-quiet" href="/maintenance/${row.window().id()}/settings">${t("Settings")}</a>
            </div>
          @endif
        </li>
      @endfor
    </ul>
  @endif
`)

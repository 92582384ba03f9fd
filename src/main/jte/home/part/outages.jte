@import com.vitrinaengine.monitors.MonitorWithStatus
@import com.vitrinaengine.text.Units
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.home.HomePage.HomeView view
!{var request = view.request();}
@if(!view.trouble().isEmpty() || !view.outages().isEmpty())
  <ul class="card list">
    @for(var group : view.outages())
      !{var first = group.monitors().get(0);}
      @if(group.parameter() == null)
        @template.part.trouble(first, request, incident = view.acknowledged().incident(first))
      @else
        !{String all = request.linkTo("/monitors", "state", "down", group.parameter(), group.value(), "sort",
            "state");}
        <li>
          <a href="${all}">${group.title()}</a>
          @template.part.state(first.status().state(request.now()),
              t("Latest outage began {0} ago", Units.between(group.newest(), request.now())))
          <p>
            ${t("For example, {0}: {1}", first.monitor().spec().name(), t(first.status().message(request.now())))}
          </p>
          !{var by = view.acknowledged().by(group.monitors());}
          @if(!by.isEmpty())
            <p>${t("{0} of {1} acknowledged by {2}", by.size(), group.monitors().size(),
                String.join(", ", by.stream().distinct().toList()))}</p>
          @endif
          <p class="text-links">
            @for(var it : group.monitors().subList(0, Math.min(6, group.monitors().size())))<a
                href="/monitors/${it.monitor().id()}">${it.monitor().spec().name()}</a>@endfor
            @if(group.monitors().size() > 6)
              <a href="${all}">${t("and {0} more", group.monitors().size() - 6)}</a>
            @endif
          </p>
        </li>
      @endif
    @endfor
    @for(MonitorWithStatus it : view.trouble())@template.part.trouble(it, request)@endfor
    @if(view.unlisted() > 0)
      <li><a class="list-plain" href="/monitors?sort=state">${t("and {0} more", view.unlisted())}</a></li>
    @endif
  </ul>
@endif

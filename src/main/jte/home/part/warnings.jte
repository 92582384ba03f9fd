@import com.vitrinaengine.core.state.OpenWarning
@import com.vitrinaengine.monitors.MonitorWithStatus
@import com.vitrinaengine.web.monitors.WarningPages
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.home.HomePage.HomeView view
!{var request = view.request();}
@if(view.warned().total() > 0)
  <div class="heading">
    <h2>${t("Warnings")}</h2>
    @if(view.warned().total() > view.warned().items().size())
      <a id="all-warnings" href="/monitors?warning=true">${t("See all {0}", view.warned().total())}</a>
    @endif
  </div>
  <ul class="card list" data-warnings>
    @for(MonitorWithStatus it : view.warned().items())
      @for(OpenWarning warning : it.status().monitorState().warnings().open())
        <li>
          <a href="/monitors/${it.monitor().id()}">${it.monitor().spec().name()}</a>
          @template.part.warning(WarningPages.headline(warning, request.now()))
          <p>${t(warning.message())}</p>
          @template.monitors.part.acceptWarning(request, it.monitor(), warning, home = true)
        </li>
      @endfor
    @endfor
  </ul>
@endif

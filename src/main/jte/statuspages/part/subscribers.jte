@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.statuspages.StatusPagePages.StatusPageView view
@param String path
!{var request = view.request();}
@if(request.mayEdit() && view.subscribers().total() > 0)
  <h2>${t("Subscribers")} <span class="text-muted">${view.subscribers().total()}</span></h2>
  <ul class="card list">
    @for(var it : view.subscribers().items())
      <li>
        <span>
          ${it.email()}
          @if(!it.confirmed())<span class="tag">${t("not confirmed")}</span>@endif
          @if(it.suspended())
            <span class="tag">${t("not mailed until they subscribe with the present password")}</span>
          @endif
        </span>
        @template.part.confirm(request, path + "/subscribers/" + it.id() + "/delete", t("Remove"))
      </li>
    @endfor
  </ul>
  @template.part.more(request, view.subscribers().next())
@endif

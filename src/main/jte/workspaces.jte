@import com.vitrinaengine.monitors.Watched
@import com.vitrinaengine.web.Show
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.WorkspacePages.Overview view
!{var visit = view.visit();}
@template.part.page(title = t("Workspaces"), visit = visit, content = @`
  <h1>${t("Workspaces")}</h1>
  <div id="list" hx-get="/workspaces" hx-trigger="every 10s" hx-select="#list" hx-swap="outerHTML">
    @if(!view.trouble().isEmpty())<ul class="card trouble">@for(Watched it : view.trouble())@template.part.trouble(it = it, now = visit.now(), workspace = view.workspaceOf(it))@endfor</ul>@endif
    <ul class="card trouble centred">
      @for(var workspace : visit.workspaces())
        <li>
          <form method="post" action="/workspaces/${workspace.id()}/enter">@template.part.csrf(visit)<button id="${workspace.id()}" class="plain link">${workspace.name()}</button></form>
          <span class="actions spaced">
            @for(var count : view.counts().get(workspace.serial()).entrySet())@template.part.state(state = count.getElement(), word = Show.state(count.getElement()) + " " + count.getCount())@else<span class="muted">${t("No monitors yet")}</span>@endfor
            @if(visit.actor().administrator())<a class="muted" href="/workspaces/${workspace.id()}">${t("Settings")}</a>@endif
          </span>
        </li>
      @endfor
    </ul>
  </div>
  @if(visit.actor().administrator())
    <h2>${t("Add a workspace")}</h2>
    @template.part.formError(view.form())
    <form method="post" action="/workspaces" class="card columns">@template.part.csrf(visit)@template.part.workspaceFields(view.form())<div class="actions whole"><button>${t("Add workspace")}</button></div></form>
  @endif
`)

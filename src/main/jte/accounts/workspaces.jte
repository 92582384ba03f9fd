@import com.vitrinaengine.monitors.MonitorWithStatus
@import com.vitrinaengine.web.Formats
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.accounts.WorkspacePages.WorkspacesView view
!{var request = view.request();}
@template.part.page(t("Workspaces"), request, content = @`
  <h1>${t("Workspaces")}</h1>
  <div id="list" hx-get="/workspaces" hx-trigger="every 10s" hx-select="#list" hx-swap="outerHTML">
    @if(!view.trouble().isEmpty())
      <ul class="card list">
        @for(MonitorWithStatus it : view.trouble())
          @template.part.trouble(it, request, workspace = view.workspaceOf(it))
        @endfor
      </ul>
    @endif
    <ul class="card list list-centred">
      @for(var workspace : request.workspaces())
        <li>
          <form method="post" action="/workspaces/${workspace.id()}/enter">
            @template.part.csrf(request)
            <button id="${workspace.id()}" class="button-plain button-link">${workspace.name()}</button>
          </form>
          <span class="actions actions-spaced">
            @for(var count : view.counts().get(workspace.serial()).entrySet())
              @template.part.state(count.getElement(), Formats.state(count.getElement()) + " " + count.getCount())
            @else
              <span class="text-muted">${t("No monitors yet")}</span>
            @endfor
            @if(view.warned().contains(workspace.serial()))
              @template.part.warning(t("Warning") + " " + view.warned().count(workspace.serial()))
            @endif
            @if(request.actor().administrator() && workspace.resolver())
              <span class="tag">${t("may ask the resolver")}</span>
            @endif
            @if(request.actor().administrator())
              <a class="text-muted" href="/workspaces/${workspace.id()}">${t("Settings")}</a>
            @endif
          </span>
        </li>
      @endfor
    </ul>
  </div>
  @if(request.actor().administrator())
    <h2>${t("Add a workspace")}</h2>
    @template.part.formError(view.form())
    <form method="post" action="/workspaces" class="card columns">
      @template.part.csrf(request)
      @template.accounts.part.workspaceFields(view.form())
      <div class="actions columns-whole"><button>${t("Add workspace")}</button></div>
    </form>
  @endif
`)

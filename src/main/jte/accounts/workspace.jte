@import com.vitrinaengine.accounts.Workspaces
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.accounts.WorkspacePages.WorkspaceView view
!{String path = "/workspaces/" + view.workspace().id();}
@template.part.page(title = t("Settings"), request = view.request(), content = @`
  <h1>${view.workspace().name()} · ${t("Settings")}</h1>
  @template.part.formError(view.form())
  <form method="post" action="${path}" class="card columns">
    @template.part.csrf(view.request(), view.form())
    @template.accounts.part.workspaceFields(view.form())
    <div class="actions whole">
      <button>${t("Save")}</button><a class="button quiet" href="/workspaces">${t("Cancel")}</a>
    </div>
  </form>
  @if(view.workspace().serial() != Workspaces.FIRST)
    <div class="card">
      @template.part.confirm(request = view.request(), action = path + "/delete", verb = t("Delete this workspace"))
    </div>
  @endif
`)

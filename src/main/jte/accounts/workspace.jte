@import com.vitrinaengine.accounts.Workspaces
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.accounts.WorkspacePages.WorkspaceView view
!{String path = "/workspaces/" + view.workspace().id();}
@template.part.page(t("Settings"), view.request(), content = @`
  <h1>${view.workspace().name()} · ${t("Settings")}</h1>
  @template.part.formError(view.form())
  <form method="post" action="${path}" class="card columns">
    @template.part.csrf(view.request(), view.form())
    @template.accounts.part.workspaceFields(view.form())
    @template.part.submit(t("Save"), cancelTo = "/workspaces")
  </form>
  @if(view.workspace().serial() != Workspaces.FIRST)
    <div class="card">
      @template.part.confirm(view.request(), path + "/delete", t("Delete this workspace"))
    </div>
  @endif
`)

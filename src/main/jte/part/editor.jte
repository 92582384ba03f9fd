@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.Editor.EditorView view
@param String title
@param String warning = null
@param gg.jte.Content fields
@template.part.page(title = title, request = view.request(), section = view.path(), content = @`
  <h1>${title}</h1>
  @template.part.formError(view.form())
  <form method="post" action="${view.action()}" class="card columns">
    @template.part.csrf(view.request(), view.form())
    ${fields}
    <div class="actions whole">
      <button>${t("Save")}</button><a class="button quiet" href="${view.path()}">${t("Cancel")}</a>
    </div>
  </form>
  @if(view.id() != null)
    <div class="card">
      @template.part.confirm(request = view.request(), action = view.path() + "/" + view.id() + "/delete",
          verb = t("Delete"), warning = warning)
    </div>
  @endif
`)

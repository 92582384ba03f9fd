@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.Editor.EditorView view
@param String title
@param String warning = null
@param gg.jte.Content fields
@template.part.page(title, view.request(), section = view.path(), content = @`
  <h1>${title}</h1>
  @template.part.formError(view.form())
  <form method="post" action="${view.action()}" class="card columns">
    @template.part.csrf(view.request(), view.form())
    ${fields}
    @template.part.submit(t("Save"), cancelTo = view.path())
  </form>
  @if(view.id() != null)
    <div class="card">
      @template.part.confirm(view.request(), view.path() + "/" + view.id() + "/delete", t("Delete"), warning)
    </div>
  @endif
`)

@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.Editor.EditorView view
!{var form = view.form();}
@template.part.editor(view, t("Monthly report"), fields = @`
  @template.part.field(form, "title", t("Title"), required = true)
  @template.part.field(form, "to", t("To"), hint = t("Comma-separated."), required = true)
  @template.part.scope(form, tagsHint = null)
  <div class="field columns-whole">
    @template.part.tick(form, "all_monitors", t("Or all monitors of this workspace, those of other clients too"))
  </div>
  @template.part.field(form, "target", t("Target, in percent"), placeholder = "99.9")
  @template.part.mailChannel(view, t("Sent through"))
  @template.part.locale(form)
  @template.part.version(form)
`)

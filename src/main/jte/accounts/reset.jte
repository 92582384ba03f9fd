@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.accounts.EntryPages.ResetView view
@template.part.page(t("Choose a password"), width = "page-narrow", content = @`
  <h1>${t("Choose a password")}</h1>
  <p class="text-muted">${view.email()}</p>
  <form method="post" action="/reset" class="card stack">
    <input type="hidden" name="token" value="${view.form().value("token")}">
    @template.part.field(view.form(), "password", t("New password"), type = "password", autocomplete = "new-password",
        required = true, hint = t("At least 10 characters."))
    <button>${t("Save")}</button>
  </form>
`)

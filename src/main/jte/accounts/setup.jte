@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.accounts.EntryPages.SetUpView view
@template.part.page(t("Create the administrator"), width = "page-narrow", content = @`
  <h1>${t("Create the administrator")}</h1>
  <form method="post" action="/setup" class="card stack">
    <input type="hidden" name="token" value="${view.form().value("token")}">
    @template.part.field(view.form(), "email", t("E-mail"), type = "email", autocomplete = "username", required = true)
    @template.part.field(view.form(), "password", t("Password"), type = "password", autocomplete = "new-password",
        required = true, hint = t("At least 10 characters."))
    @if(view.askContact())
      @template.part.field(view.form(), "contact", t("Contact for site owners (optional)"), type = "email",
          hint = t("Shown publicly on /bot, so that the owners of monitored sites can write to you."))
    @endif
    <button>${t("Create and log in")}</button>
  </form>
`)

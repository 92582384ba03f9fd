@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.accounts.EntryPages.SetUpView view
@template.part.page(title = t("Create the administrator"), width = "narrow", content = @`
  <h1>${t("Create the administrator")}</h1>
  <form method="post" action="/setup" class="card stack">
    <input type="hidden" name="token" value="${view.form().value("token")}">
    @template.part.field(form = view.form(), name = "email", label = t("E-mail"), type = "email",
        autocomplete = "username", required = true)
    @template.part.field(form = view.form(), name = "password", label = t("Password"), type = "password",
        autocomplete = "new-password", required = true, hint = t("At least 10 characters."))
    @if(view.askContact())
      @template.part.field(form = view.form(), name = "contact", label = t("Contact for site owners (optional)"),
          type = "email", hint = t("Shown publicly on /bot, so that the owners of monitored sites can write to you."))
    @endif
    <button>${t("Create and log in")}</button>
  </form>
`)

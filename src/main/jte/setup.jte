@param com.vitrinaengine.web.AccountPages.SetUp view
@template.part.page(title = "Set up", width = "narrow", content = @`
  <h1>Create the administrator</h1>
  <form method="post" action="/setup" class="card stack">
    <input type="hidden" name="token" value="${view.form().value("token")}">
    @template.part.field(form = view.form(), name = "email", label = "E-mail", type = "email", autocomplete = "username", required = true)
    @template.part.field(form = view.form(), name = "password", label = "Password", type = "password", autocomplete = "new-password", required = true, hint = "At least 10 characters.")
    @if(view.askContact())
      @template.part.field(form = view.form(), name = "contact", label = "Contact for site owners (optional)", type = "email", hint = "Shown publicly on /bot, so that the owners of monitored sites can write to you.")
    @endif
    <button>Create and log in</button>
  </form>
`)

@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.accounts.EntryPages.LogInView view
@template.part.page(t("Log in"), width = "page-narrow", content = @`
  @if(view.awaitingSetUp())
    <h1>${t("Not set up yet")}</h1>
    <p>${t("Open the one-time link that the server printed when it started, to create the administrator.")}</p>
  @else
    <h1>${t("Log in")}</h1>
    <form method="post" action="/login" class="card stack">
      <input type="hidden" name="next" value="${view.form().value("next")}">
      @template.part.field(view.form(), "email", t("E-mail"), type = "email", autocomplete = "username",
          required = true)
      @template.part.field(view.form(), "password", t("Password"), type = "password", autocomplete = "current-password",
          required = true)
      <div class="actions">
        <button>${t("Log in")}</button>
        @if(view.signOn())<a class="button button-quiet" href="${view.signOnLink()}">${t("Single sign-on")}</a>@endif
      </div>
    </form>
    <p class="text-muted">
      ${t("Forgot your password? An administrator of this instance can give you a link to reset it.")}
    </p>
  @endif
  <p class="text-muted">
    ${t("Found this address in your site's log?")} <a href="/bot">${t("See what it is and how to stop it.")}</a>
  </p>
`)

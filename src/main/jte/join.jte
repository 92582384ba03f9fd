@import com.vitrinaengine.web.Show
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.EntryPages.Join view
!{String title = t("Join {0}", view.invitation().workspaceName());}
@template.part.page(title = title, width = "narrow", content = @`
  <h1>${title}</h1>
  <p class="muted">${view.invitation().email()} · ${Show.role(view.invitation().role())}</p>
  <form method="post" action="/join" class="card stack">
    <input type="hidden" name="token" value="${view.form().value("token")}">
    @if(!view.recognised())
      @template.part.field(form = view.form(), name = "password", label = view.hasAccount() ? t("Password") : t("Choose a password"), type = "password", autocomplete = view.hasAccount() ? "current-password" : "new-password", required = true, hint = view.hasAccount() ? null : t("At least 10 characters."))
    @endif
    <div class="actions"><button>${t("Join")}</button>@if(view.signOn() && !view.recognised())<a class="button quiet" href="/login/sso">${t("Single sign-on")}</a>@endif</div>
  </form>
`)

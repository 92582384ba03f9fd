@import com.vitrinaengine.web.Show
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.AccountPages.View view
!{var visit = view.visit();}
@template.part.page(title = t("Your account"), visit = visit, content = @`
  <h1>${visit.actor().name()}</h1>
  <p class="muted">${Show.role(visit.actor().role())}</p>
  @if(visit.query("changed") != null)<p class="notice good" role="status">${t("Your password is changed, and your other sessions are ended.")}</p>@endif
  <h2>${t("Password")}</h2>
  <form method="post" action="/account/password" class="card columns">
    @template.part.csrf(visit)
    @template.part.field(form = view.form(), name = "password", label = t("Current password"), type = "password", autocomplete = "current-password", required = true)
    @template.part.field(form = view.form(), name = "new_password", label = t("New password"), type = "password", autocomplete = "new-password", required = true, hint = t("At least 10 characters."))
    <div class="actions whole"><button>${t("Save")}</button></div>
  </form>
  <h2>${t("Sessions")}</h2>
  <ul class="card trouble">
    @for(var session : view.sessions())
      <li>
        @template.part.time(session.createdAt())
        @if(session.current())<span class="muted">${t("This one")}</span>@else@template.part.confirm(visit = visit, action = "/account/sessions/" + session.id() + "/revoke", verb = t("Revoke"))@endif
        <p>${session.client()}</p>
      </li>
    @endfor
  </ul>
`)

@import com.vitrinaengine.web.Formats
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.accounts.AccountPages.AccountView view
!{var request = view.request();}
@template.part.page(t("Your account"), request, content = @`
  <h1>${request.actor().name()}</h1>
  <p class="text-muted">${Formats.role(request.actor().role())}</p>
  @if(view.account().password())
    <h2>${t("Password")}</h2>
    <form method="post" action="/account/password" class="card columns">
      @template.part.csrf(request)
      @template.part.field(view.form(), "password", t("Current password"), type = "password",
          autocomplete = "current-password", required = true)
      @template.part.field(view.form(), "new_password", t("New password"), type = "password",
          autocomplete = "new-password", required = true, hint = t("At least 10 characters."))
      <div class="actions columns-whole"><button>${t("Save")}</button></div>
    </form>
    <h2>${t("One-time codes")}</h2>
    <ul class="card list list-centred">
      <li>
        @if(view.codes().on())
          <span>${t("On. Recovery codes left: {0}.", view.codes().recoveryCodesLeft())}</span>
          <div class="actions">
            <a class="button button-quiet" href="/account/codes">${t("Set up anew")}</a>
            @if(!view.codes().required())
              @template.accounts.part.withPassword(request, "/account/codes/off", t("Turn off"))
            @endif
          </div>
        @else
          <span>${t("With one-time codes, your password alone is not enough to log in.")}</span>
          <a class="button button-quiet" href="/account/codes">${t("Set up")}</a>
        @endif
      </li>
    </ul>
  @endif
  @if(view.signOn())
    <h2>${t("Single sign-on")}</h2>
    <div class="card">
      @if(view.account().signOn())<p>${t("Connected.")}</p>@endif
      @if(view.account().password())
        @template.accounts.part.withPassword(request, "/account/sign-on", t("Connect single sign-on"))
      @endif
    </div>
  @endif
  <h2>${t("Sessions")}</h2>
  <ul class="card list">
    @for(var session : view.sessions())
      <li>
        @template.part.time(session.createdAt())
        @if(session.current())
          <span class="text-muted">${t("This session")}</span>
        @else
          @template.part.confirm(request, "/account/sessions/" + session.id() + "/revoke", t("Revoke"))
        @endif
        <p>${session.client()}</p>
      </li>
    @endfor
  </ul>
`)

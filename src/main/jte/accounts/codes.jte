@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.accounts.AccountPages.CodesView view
!{var request = view.request();}
@template.part.page(t("One-time codes"), request, content = @`
  <h1>${t("One-time codes")}</h1>
  @if(view.recovery() != null)
    @template.part.secret(text = t("One-time codes are on. Keep these recovery codes somewhere safe: "
        + "each logs you in once without the app."),
        secret = String.join("\n", view.recovery()))
    <p><a class="button" href="/">${t("Continue")}</a></p>
  @else
    !{var picture = view.picture();}
    @if(view.status().on())<p class="notice">${t("This replaces your present app and recovery codes.")}</p>
    @elseif(view.status().required())<p class="notice">${t("This instance requires one-time codes.")}</p>@endif
    @template.part.formError(view.form())
    <form method="post" action="/account/codes" class="card columns">
      @template.part.csrf(request)
      <input type="hidden" name="secret" value="${view.secret()}">
      <svg viewBox="0 0 ${picture.size()} ${picture.size()}" width="240" height="240" shape-rendering="crispEdges"
          role="img" aria-label="${t("QR code")}">
        <rect width="100%" height="100%" fill="#fff"></rect><path d="${picture.path()}" fill="#000"></path>
      </svg>
      <div>
        <p>${t("Scan this with an authenticator app, or type this key into it:")}</p>
        <p><a href="${view.uri()}"><code>${view.secret()}</code></a></p>
      </div>
      @template.part.field(view.form(), "code", t("The code that it shows"), autocomplete = "one-time-code",
          required = true)
      @template.part.field(view.form(), "password", t("Current password"), type = "password",
          autocomplete = "current-password", required = true)
      <div class="actions columns-whole"><button>${t("Turn on")}</button></div>
    </form>
  @endif
`)

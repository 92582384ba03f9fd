@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.instance.OptOutPages.OptOutsView view
!{var request = view.request();}
@template.part.page(t("Opt-outs"), request, content = @`
  <h1>${t("Opt-outs")}</h1>
  <p class="text-muted">
    ${t("An opt-out stops every request to a URL or a host, in every workspace. Anyone can ask for one on")}
    <a href="/bot">/bot</a>.
  </p>
  @template.part.formError(view.form())
  @if(view.form().error("reason") != null)
    <p class="notice notice-serious" role="alert">${view.form().error("reason")}</p>
  @endif

  @template.instance.part.waitingOptOuts(view)

  <h2>${t("Add an opt-out")}</h2>
  <form method="post" action="/opt-outs" class="card columns">
    @template.part.csrf(request)
    @template.part.field(view.form(), "url", "URL", placeholder = "example.com/private", required = true)
    @template.part.field(view.form(), "note", t("Note (optional)"))
    <div class="field columns-whole">
      <label class="field-choice"><input type="checkbox" name="scope" value="host"
          checked="${view.form().value("scope").equals("host")}"> ${t("Every URL of this host")}</label>
    </div>
    <div class="actions columns-whole"><button>${t("Stop requests")}</button></div>
  </form>

  @template.instance.part.decidedOptOuts(view)
`)

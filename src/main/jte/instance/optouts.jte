@import com.vitrinaengine.text.Units
@import com.vitrinaengine.core.state.State
@import com.vitrinaengine.optout.OptOut
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.instance.OptOutPages.View view
!{var request = view.request();}
@template.part.page(title = t("Opt-outs"), request = request, content = @`
  <h1>${t("Opt-outs")}</h1>
  <p class="muted">${t("An opt-out stops every request to a URL or a host, in every workspace. Anyone can ask for one on")} <a href="/bot">/bot</a>.</p>
  @template.part.formError(view.form())
  @if(view.form().error("reason") != null)<p class="notice serious" role="alert">${view.form().error("reason")}</p>@endif

  @if(!view.requests().items().isEmpty())
    <h2>${t("Waiting for your answer")}</h2>
    @for(OptOut it : view.requests().items())
      <section class="card request">
        <h3>${it.scope().toString()} <span class="tag">${it.scope().wholeHost() ? t("the whole host, with and without www") : t("one URL")}</span></h3>
        @if(it.note() != null)<blockquote>${it.note()}</blockquote>@endif
        <p class="muted">@template.part.time(it.createdAt())@if(it.contact() != null) · ${t("{0} (not verified)", it.contact())}@endif</p>
        @template.instance.part.covered(view.covered().get(it.scope().key()))
        <p>${t("It applies itself in {0}.", Units.between(request.now(), it.appliesAt()))}</p>
        <div class="actions">
          <form method="post" action="/opt-outs/${it.id()}/apply">@template.part.csrf(request)<button>${t("Apply now")}</button></form>
          @template.instance.part.endOptOut(request = request, id = it.id(), verb = t("Decline"))
        </div>
      </section>
    @endfor
    @template.part.more(request = request, next = view.requests().next(), parameter = "requests")
  @endif

  <h2>${t("Add an opt-out")}</h2>
  <form method="post" action="/opt-outs" class="card columns">
    @template.part.csrf(request)
    @template.part.field(form = view.form(), name = "url", label = "URL", placeholder = "example.com/private", required = true)
    @template.part.field(form = view.form(), name = "note", label = t("Note (optional)"))
    <div class="field whole">
      <label class="choice"><input type="checkbox" name="scope" value="host" checked="${view.form().value("scope").equals("host")}"> ${t("Every URL of this host")}</label>
    </div>
    <div class="actions whole"><button>${t("Stop requests")}</button></div>
  </form>

  @if(!view.decided().items().isEmpty())
    <h2>${t("Decided")}</h2>
    @for(OptOut it : view.decided().items())
      <section class="card request">
        <h3>${it.scope().toString()} <span class="tag">${it.scope().wholeHost() ? t("the whole host, with and without www") : t("one URL")}</span></h3>
        @if(it.note() != null)<blockquote>${it.note()}</blockquote>@endif
        @if(it.ended() == null)
          <p>@template.part.state(state = State.BLOCKED, word = t("Stopped")) <span class="muted">@template.part.time(it.applied().at()) · ${it.applied().by()}</span></p>
          @template.instance.part.covered(view.covered().get(it.scope().key()))
          @if(it.sparesAlerts())<p class="notice">${t("Your own alerts still go there, until you stop them too.")}</p>@endif
          <div class="actions">
            @if(it.sparesAlerts())<form method="post" action="/opt-outs/${it.id()}/apply">@template.part.csrf(request)<button>${t("Stop them too")}</button></form>@endif
            @template.instance.part.endOptOut(request = request, id = it.id(), verb = t("Resume"))
          </div>
        @else
          <p>${it.stage() == OptOut.Stage.DECLINED ? t("Declined: {0}", it.ended().reason()) : t("Resumed: {0}", it.ended().reason())} <span class="muted">@template.part.time(it.ended().at()) · ${it.ended().by()}</span></p>
        @endif
      </section>
    @endfor
    @template.part.more(request = request, next = view.decided().next())
  @endif
`)

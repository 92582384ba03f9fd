@import com.vitrinaengine.core.state.State
@import com.vitrinaengine.optout.OptOut
@import com.vitrinaengine.web.Show
@param com.vitrinaengine.web.OptOutPages.View view
@template.part.page(title = "Opt-outs", visit = view.visit(), section = "opt-outs", content = @`
  <h1>Opt-outs</h1>
  <p class="muted">An opt-out stops every request to a URL or a host, for all monitors and channels. Anyone can ask for one on <a href="/bot">/bot</a>.</p>
  @template.part.formError(view.form())
  @if(view.form().error("reason") != null)<p class="notice serious" role="alert">${view.form().error("reason")}</p>@endif

  @if(!view.requests().items().isEmpty())
    <h2>Waiting for your answer</h2>
    @for(OptOut it : view.requests().items())
      <section class="card request">
        <h3>${it.scope().toString()} <span class="muted">${it.scope().wholeHost() ? "the whole host" : "one URL"}</span></h3>
        @if(it.note() != null)<blockquote>${it.note()}</blockquote>@endif
        <p class="muted">
          Asked @template.part.time(it.createdAt())${it.contact() == null ? "" : " by " + it.contact() + " (not verified)"}.
          ${it.appliesAt() == null ? "It would silence a channel, so it never applies itself." : "It applies itself in " + Show.between(view.visit().now(), it.appliesAt()) + "."}
        </p>
        <div class="actions">
          <form method="post" action="/opt-outs/${it.id()}/apply">@template.part.csrf(view.visit())<button>Apply now</button></form>
          @template.part.endOptOut(visit = view.visit(), id = it.id(), verb = "Decline")
        </div>
      </section>
    @endfor
    @if(view.requests().next() != null)<p class="more"><a href="/opt-outs?requests=${view.requests().next()}">Older requests</a></p>@endif
  @endif

  <h2>Add an opt-out</h2>
  <form method="post" action="/opt-outs" class="card columns">
    @template.part.csrf(view.visit())
    @template.part.field(form = view.form(), name = "url", label = "URL", placeholder = "example.com/private", required = true)
    @template.part.field(form = view.form(), name = "note", label = "Note (optional)", placeholder = "Who asked")
    <div class="field whole">
      <label class="choice"><input type="checkbox" name="scope" value="host" checked="${view.form().value("scope").equals("host")}"> Every URL of this host</label>
    </div>
    <div class="actions whole"><button>Stop requests</button></div>
  </form>

  @if(!view.decided().items().isEmpty())
    <h2>Decided</h2>
    @for(OptOut it : view.decided().items())
      <section class="card request">
        <h3>${it.scope().toString()} <span class="muted">${it.scope().wholeHost() ? "the whole host" : "one URL"}</span></h3>
        @if(it.note() != null)<blockquote>${it.note()}</blockquote>@endif
        @if(it.ended() == null)
          <p>@template.part.state(state = State.BLOCKED, word = "Stopped") <span class="muted">@template.part.time(it.applied().at()) · ${it.applied().by()}</span></p>
          <div class="actions">@template.part.endOptOut(visit = view.visit(), id = it.id(), verb = "Resume")</div>
        @else
          <p>${it.stage() == OptOut.Stage.DECLINED ? "Declined" : "Resumed"}: ${it.ended().reason()} <span class="muted">@template.part.time(it.ended().at()) · ${it.ended().by()}</span></p>
        @endif
      </section>
    @endfor
    @if(view.decided().next() != null)<p class="more"><a href="/opt-outs?cursor=${view.decided().next()}">Older opt-outs</a></p>@endif
  @endif
`)

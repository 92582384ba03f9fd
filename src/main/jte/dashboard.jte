@import com.vitrinaengine.core.Text
@import com.vitrinaengine.core.state.State
@import com.vitrinaengine.monitors.Watched
@import com.vitrinaengine.web.Dashboard
@import com.vitrinaengine.web.Show
@param Dashboard.View view
!{var now = view.visit().now();}
@template.part.page(title = "Monitors", visit = view.visit(), section = "monitors", content = @`
  <div id="verdict" hx-get="${view.self()}" hx-trigger="every 5s" hx-select="#verdict" hx-select-oob="#list" hx-swap="outerHTML">
    @if(view.counts().isEmpty())
      <h1>Add your first site</h1>
      <p class="muted">Paste a URL. Its status, latency and certificate will show within a few seconds.</p>
    @else
      <h1>@template.part.state(state = view.overall(), word = view.headline())</h1>
    @endif
    @if(!view.trouble().isEmpty())
      <ul class="card trouble">
        @for(Watched it : view.trouble())
          <li>
            <a href="/monitors/${it.monitor().id()}">${it.monitor().spec().name()}</a>
            @if(it.status().state(now) == State.UP)
              @template.part.state(state = State.BLOCKED, word = "Partial outage")
              <p>${Show.partialOutage(it.status().standing())}</p>
            @else
              @template.part.state(state = it.status().state(now), word = Show.state(it.status().state(now)) + (it.status().state(now) == State.UNKNOWN ? "" : " for " + Show.between(it.status().standing().health().since(), now)))
              <p>${it.status().message(now)}</p>
            @endif
          </li>
        @endfor
      </ul>
    @endif
    @for(Dashboard.Notice notice : view.notices())
      <p class="notice ${notice.serious() ? "serious" : ""}">${notice.text()} @if(notice.link() != null)<a href="${notice.link()}">${notice.linkText()}</a>@endif</p>
    @endfor
  </div>

  @template.part.formError(view.form())
  <form method="post" action="/monitors" class="card row">
    @template.part.csrf(view.visit())
    @template.part.field(form = view.form(), name = "url", label = "URL to monitor", placeholder = "example.com/health", required = true)
    @template.part.field(form = view.form(), name = "name", label = "Name (optional)")
    <button>Add monitor</button>
  </form>

  @if(!view.counts().isEmpty())
    <form method="get" action="/" role="search" class="search">
      @if(view.state() != null)<input type="hidden" name="state" value="${view.state()}">@endif
      <input type="search" name="q" value="${view.search()}" placeholder="Search names and URLs" aria-label="Search names and URLs">
    </form>
  @endif
  <section id="list" aria-label="Monitors">
    @if(!view.counts().isEmpty())
      <nav class="filters" aria-label="State">
        <a id="filter-all" href="${view.link(null, null)}" aria-current="${view.state() == null ? "true" : null}">All <b>${view.counts().size()}</b></a>
        @for(State state : view.counts().elementSet())
          <a id="filter-${Text.code(state)}" href="${view.link(Text.code(state), null)}" aria-current="${Text.code(state).equals(view.state()) ? "true" : null}">${Show.state(state)} <b>${view.counts().count(state)}</b></a>
        @endfor
      </nav>
      <div class="card flush">
        <table class="monitors">
          <thead><tr><th>State</th><th>Monitor</th><th class="number">Latency</th><th class="number">Certificate</th><th class="number wide">Checked</th></tr></thead>
          <tbody>
          @for(Watched it : view.monitors().items())
            <tr>
              <td>
                @template.part.state(it.status().state(now))
                @if(!it.status().standing().partialOutage().isEmpty())<small>partial outage</small>@elseif(it.status().standing().health().failures() > 0)<small>last check failed</small>@endif
              </td>
              <td class="grow"><a id="${it.monitor().id()}" href="/monitors/${it.monitor().id()}">${it.monitor().spec().name()}</a><small>${it.monitor().spec().url().toString()}</small></td>
              <td class="number">${Show.millis(it.status().latest().latency())}</td>
              <td class="number">@template.part.expiry(it.status().latest().notAfter(), now)</td>
              <td class="number wide muted">${it.status().latest().at() == null ? "not yet" : Show.between(it.status().latest().at(), now) + " ago"}</td>
            </tr>
          @else
            <tr><td colspan="5" class="muted">Nothing matches. <a href="/">Show all monitors</a></td></tr>
          @endfor
          </tbody>
        </table>
      </div>
      @if(view.monitors().next() != null)
        <p class="more"><a id="next" href="${view.link(view.state(), view.monitors().next())}">Next page</a></p>
      @endif
    @endif
  </section>
`)

@import com.vitrinaengine.monitors.MonitorWithStatus
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.home.HomePage.View view
!{var request = view.request();}
@template.part.page(title = t("Home"), request = request, section = "/", content = @`
  <div id="verdict" hx-get="/" hx-trigger="every 5s" hx-select="#verdict" hx-select-oob="#list" hx-swap="outerHTML">
    @if(view.ownTrouble() != null)
      <h1>@template.part.state(state = com.vitrinaengine.core.state.State.DOWN, word = t("Vitrina itself is in trouble"))</h1>
      <p class="notice serious">${t(view.ownTrouble())}</p>
      @if(!view.counts().isEmpty())<p class="muted">${t("What is shown below may be out of date.")}</p>@endif
    @elseif(view.counts().isEmpty())
      <h1>${request.mayEdit() ? t("Add your first site") : t("No monitors yet")}</h1>
      <p class="muted">${request.mayEdit() ? t("Paste a URL. Its status, latency and certificate will show within a few seconds.") : t("Ask an editor of this workspace to add one.")}</p>
    @else
      <h1>@template.part.state(state = view.colour(), word = view.headline())</h1>
    @endif
    @if(!view.trouble().isEmpty() || !view.outages().isEmpty())
      <ul class="card trouble">
        @for(var group : view.outages())
          !{var first = group.monitors().get(0);}
          @if(group.parameter() == null)
            @template.part.trouble(it = first, now = request.now())
          @else
            !{String all = request.linkTo("/monitors", "state", "down", group.parameter(), group.value(), "sort", "state");}
            <li>
              <a href="${all}">${group.title()}</a>
              @template.part.state(state = first.status().state(request.now()), word = t("The latest for {0}", com.vitrinaengine.text.Units.between(group.newest(), request.now())))
              <p>${t("For example, {0}: {1}", first.monitor().spec().name(), t(first.status().message(request.now())))}</p>
              <p class="names">
                @for(var it : group.monitors().subList(0, Math.min(6, group.monitors().size())))<a href="/monitors/${it.monitor().id()}">${it.monitor().spec().name()}</a>@endfor
                @if(group.monitors().size() > 6)<a href="${all}">${t("and {0} more", group.monitors().size() - 6)}</a>@endif
              </p>
            </li>
          @endif
        @endfor
        @for(MonitorWithStatus it : view.trouble())@template.part.trouble(it = it, now = request.now())@endfor
        @if(view.unlisted() > 0)<li><a class="plain" href="/monitors?sort=state">${t("and {0} more", view.unlisted())}</a></li>@endif
      </ul>
    @endif
    @for(var notice : view.notices())
      <p class="notice ${notice.serious() ? "serious" : ""}">${notice.text()} <span class="names">@for(var link : notice.links())<a href="${link.path()}">${link.text()}</a>@endfor</span></p>
    @endfor
    @if(view.expiring().total() > 0)
      <div class="heading"><h2>${t("About to expire")}</h2>@if(view.expiring().total() > view.expiring().items().size())<a href="/certificates">${t("See all {0}", view.expiring().total())}</a>@endif</div>
      <ul class="card trouble">
        @for(MonitorWithStatus it : view.expiring().items())<li><a href="/monitors/${it.monitor().id()}">${it.monitor().spec().name()}</a>@template.monitors.part.expiry(it.status().latest().expiry(), request.now())</li>@endfor
      </ul>
    @endif
  </div>
  <div id="list">
    @if(!view.counts().isEmpty())
      <div class="heading"><h2>${t("Monitors")}</h2><a id="all" href="/monitors">${t("See all {0}", view.counts().size())}</a></div>
      @template.monitors.part.table(view.monitors())
    @endif
  </div>
  @if(request.mayEdit())
    @template.part.formError(view.form())
    <form method="post" action="/monitors" class="card row">
      @template.part.csrf(request)
      @template.part.field(form = view.form(), name = "url", label = t("URL to monitor"), placeholder = "example.com/health", required = true)
      @template.part.field(form = view.form(), name = "name", label = t("Name (optional)"))
      <button>${t("Add monitor")}</button>
      @template.monitors.part.twin(request)
    </form>
    <p class="muted"><a href="/monitors/new">${t("Watch a job, a domain, a port or DNS")}</a> · <a href="/monitors/batch">${t("Paste a list of URLs")}</a> · <a href="/import">${t("Import from another monitor or a spreadsheet")}</a></p>
    @if((view.counts().isEmpty() || !view.hasChannel()) && !request.demo())
      <h2>${t("First steps")}</h2>
      <ol class="card steps">
        <li class="${view.counts().isEmpty() ? null : "done"}">${t("Add a site above, or")} <a href="/import">${t("bring yours from another monitor")}</a>. @if(!view.counts().isEmpty())<span class="tag">${t("done")}</span>@endif</li>
        <li class="${view.hasChannel() ? "done" : null}"><a href="/channels">${t("Add a channel")}</a>${t(", and send it a test.")} @if(view.hasChannel())<span class="tag">${t("done")}</span>@endif</li>
        @if(view.asksForWatchdog())<li>@template.home.part.watchdog()</li>@endif
        <li><a href="/settings">${t("Set your time zone and language")}</a>.</li>
        @if(request.actor().may(com.vitrinaengine.accounts.Role.ADMIN))<li><a href="/members">${t("Invite your team")}</a>.</li>@endif
        <li><a href="/status-pages">${t("Make a status page for your clients")}</a>.</li>
      </ol>
    @elseif(view.asksForWatchdog() && !request.demo())
      <h2>${t("First steps")}</h2>
      <p class="card">@template.home.part.watchdog()</p>
    @endif
  @endif
`)

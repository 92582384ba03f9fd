@import com.vitrinaengine.web.monitors.PhaseChart
@import com.vitrinaengine.core.check.Phase

@import com.vitrinaengine.web.monitors.RedirectPages
@import com.vitrinaengine.monitors.RedirectChoice
@import com.vitrinaengine.text.Units
@import com.vitrinaengine.core.check.Outcome
@import com.vitrinaengine.core.check.Timings
@import com.vitrinaengine.core.state.State
@import com.vitrinaengine.core.Durations
@import com.vitrinaengine.core.net.WebUrl
@import com.vitrinaengine.monitors.Monitor
@import com.vitrinaengine.web.monitors.MonitorPages
@import com.vitrinaengine.web.Formats
@import static com.vitrinaengine.text.Words.t
@import static com.vitrinaengine.text.Words.n
@param MonitorPages.View view
!{var request = view.request();}
!{var now = request.now();}
!{var monitor = view.watched().monitor();}
!{var status = view.watched().status();}
!{var state = status.state(now);}
!{var certificate = view.certificate();}
!{var panel = view.panel();}
!{var phases = monitor.spec().kind().phases();}
!{var phaseColumns = phases.stream().filter(it -> it != Phase.TRANSFER).toList();}
!{String path = "/monitors/" + monitor.id();}
!{boolean editable = request.mayEdit() && !monitor.fromConfig();}
@template.part.page(title = monitor.spec().name(), request = request, section = "/monitors", content = @`
  <div class="heading">
    <div>
      <h1>${monitor.spec().name()}</h1>
      <p class="muted">${Formats.target(monitor.spec())}@if(panel.showsInterval()) · ${t("every {0}", Durations.format(view.interval()))}@endif @for(String tag : monitor.spec().tags())<span class="tag">${tag}</span>@endfor</p>
    </div>
    <form method="post" action="${path}/change" class="actions">
      @if(monitor.fromConfig())<span class="muted">${monitor.life() == Monitor.Life.ACTIVE ? t("Set in the config file") : t("Archived: no longer in the config file")}</span>@endif
      @if(monitor.life() == Monitor.Life.ACTIVE)<a class="button quiet" href="/reports/view?month=this&monitor=${monitor.id()}">${t("Report")}</a>@endif
      @if(request.mayEdit() && monitor.life() == Monitor.Life.ACTIVE)<a class="button quiet" href="/maintenance/new?monitor=${monitor.id()}">${t("Maintenance")}</a>@endif
      @if(editable)
        @template.part.csrf(request)
        <button class="quiet" name="paused" value="${String.valueOf(!monitor.spec().paused())}">${monitor.spec().paused() ? t("Resume") : t("Pause")}</button>
        <a class="button quiet" href="${path}/settings">${t("Settings")}</a>
      @endif
    </form>
  </div>

  ${panel.top()}
  <div id="live" hx-get="${request.self()}" hx-trigger="every ${state == State.PENDING && status.message(now) == null ? 1 : 5}s" hx-select="#live" hx-swap="outerHTML">
    <section class="card standing">
      !{boolean partial = state == State.UP && status.monitorState().observed().isPartial();}
      <h2>@template.part.state(state = partial ? State.BLOCKED : state, word = partial ? t("{0} for {1}", t("Partial outage"), Units.between(status.monitorState().observed().failures().partialSince(), now)) : Formats.monitorState(status, now))</h2>
      @if(state == State.PAUSED)
        <p>${t("No checks are made, and this time counts neither as up nor as down.")}</p>
      @elseif(status.message(now) == null)
        <p>${t("The first check is on its way.")}</p>
      @else
        <p>${t(status.message(now))}</p>
        @if(status.reason(now) == com.vitrinaengine.core.check.Reason.REFUSED)<p><a href="/bot/gate">${t("How a protected site can admit Vitrina by its signature")}</a></p>@endif
        @if(partial)
          <p>${Formats.partialOutage(status.monitorState())}</p>
        @elseif(status.monitorState().health().failures() > 0)
          <p class="error">${t("The last check failed. It counts as down once further checks confirm it.")}</p>
        @endif
      @endif
      @if(status.monitorState().observed().isSlow() && monitor.spec().slowAfter() != null)<p>@template.part.state(state = State.BLOCKED, word = t("Slow")) ${t("Its answers take longer than {0}.", Durations.format(monitor.spec().slowAfter()))}</p>@endif
      @if(status.monitorState().notified().unstable())<p>@template.part.state(state = State.BLOCKED, word = t("Unstable")) ${t("People are not told of each change until it settles.")}</p>@endif
      @template.monitors.part.realInterval(view.realInterval(), monitor.spec().interval())
      @if(view.inMaintenance())<p>@template.part.state(state = State.PAUSED, word = t("In maintenance")) ${t("Checks go on, alerts wait, and the time counts neither as up nor as down.")}</p>@endif
      @if(monitor.spec().note() != null)<blockquote class="lines">${monitor.spec().note()}</blockquote>@endif
      @if(view.defaults().appliesTo(monitor.spec()))<p class="muted">${t("The workspace's rules are checked too.")} <a href="/settings">${t("See them")}</a></p>@endif
      @if(!monitor.spec().dependsOn().isEmpty())<p class="muted">${t("A channel that was told of an outage of one of these is not told of this one's too: {0}.", String.join(", ", monitor.spec().dependsOn()))}</p>@endif
      @if(view.redirect() != null && view.redirect().target().isPresent())
        @if(editable)
          <form method="post" action="${path}/redirect">
            @template.part.csrf(request)
            <input type="hidden" name="${RedirectPages.TICK}${monitor.id()}" value="${view.redirect().version()}">
            @template.monitors.part.settle(movable = RedirectChoice.MOVE.suits(monitor.spec(), view.redirect().target().get()), suggested = !view.redirect().isOutage())
          </form>
        @elseif(monitor.fromConfig())
          <p><a href="/redirects#${monitor.id()}">${t("See the lines to change in the config file")}</a></p>
        @endif
      @endif
      <dl class="figures">
        <div><dt>${panel.figure().label()}</dt><dd>${panel.figure().value()}@if(panel.figure().note() != null)<small>${panel.figure().note()}</small>@endif</dd></div>
        @for(int i = 0; i < view.uptimes().size(); i++)
          <div><dt>${i == 0 ? t("Uptime, 24 hours") : t("{0} days", MonitorPages.UPTIME_DAYS.get(i))}</dt><dd>${Units.percent(view.uptimes().get(i))}<small>${Formats.observed(view.uptimes().get(i))}</small></dd></div>
        @endfor
        <div><dt>${panel.nextCheckLabel()}</dt><dd data-countdown="${view.nextCheck() == null ? null : Long.valueOf(java.time.Duration.between(now, view.nextCheck()).toMillis())}">${view.nextCheck() == null ? "–" : Units.between(now, view.nextCheck())}</dd></div>
      </dl>
      <div class="days" role="img" aria-label="${Formats.observed(view.uptimes().get(view.uptimes().size() - 1))}">@for(var day : view.days())<i class="${Formats.tone(day.uptime())}" title="${Units.day(day.date())} · ${Formats.day(day.uptime())}"></i>@endfor</div>
      <small class="axis"><span>${t("{0} days ago", view.days().size())}</span><span>${t("Today")}</span></small>
      @if(view.importedUntil() != null)<p><small>${t("Uptime and incidents were imported from another monitor, up to")} @template.part.time(view.importedUntil())</small></p>@endif
    </section>

    @template.monitors.part.records(request = request, monitor = monitor, records = view.records(), editable = editable)

    @if(panel.timeLabels() != null)
    <div class="heading">
      <h2>${panel.timeLabels().chart()}</h2>
      <nav class="filters" aria-label="${t("Range")}">
        @for(String range : MonitorPages.RANGES)<a id="range-${range}" href="${request.link("range", range, "from", null, "to", null)}" aria-current="${range.equals(view.range()) ? "true" : null}">${range.equals("24h") ? "24 h" : Units.length(Durations.parse(range))}</a>@endfor
      </nav>
    </div>
    @template.monitors.part.chart(chart = view.chart(), phases = phases)
      <small>${view.range().isEmpty() ? t("Zoomed in. Choose a range above to go back.") : t("Drag across the chart to zoom in.")}</small>
    @endif
    @if(view.remote())
      <div class="card flush">
        <table>
          <thead><tr><th>${t("Location")}</th><th class="number">${t("Median")}</th><th class="number">p95</th><th class="number wide">${t("Up")}</th><th class="number">${t("Failed")}</th></tr></thead>
          <tbody>
          @for(var place : view.chart().series().byLocation().entrySet())
            !{boolean chosen = place.getKey().equals(request.query("location"));}
            <tr>
              <td class="grow"><a href="${request.link("location", chosen ? null : place.getKey())}" aria-current="${chosen ? "true" : null}">${place.getKey()}</a>@if(chosen) <span class="tag">${t("in the chart")}</span>@endif</td>
              <td class="number">${Units.millis(place.getValue().percentile(50))}</td>
              <td class="number">${Units.millis(place.getValue().percentile(95))}</td>
              <td class="number wide">${place.getValue().count(Outcome.UP)}</td>
              <td class="number">${place.getValue().count(Outcome.DOWN)}</td>
            </tr>
          @endfor
          </tbody>
        </table>
      </div>
    @endif

    @if(view.addresses().size() > 1)
      <h2>${t("Addresses")}</h2>
      <div class="card flush">
        <table>
          <thead><tr><th>${t("Address")}</th><th>${t("Latest result")}</th><th class="wide">${t("Time")}</th><th class="number wide">${t("Latency")}</th><th class="number">${t("Certificate")}</th></tr></thead>
          <tbody>
          @for(var row : view.addresses())
            <tr>
              <td class="grow">${row.address()}@if(row.state() != State.UP)<small>${row.message() == null ? t("It took no connection, so another address was used.") : t(row.message())}</small>@endif</td>
              <td>@template.part.state(row.state())</td>
              <td class="wide">@template.part.time(row.at())</td>
              <td class="number wide">${Units.millis(row.latency())}</td>
              <td class="number">@template.monitors.part.expiry(row.notAfter(), now)</td>
            </tr>
          @endfor
          </tbody>
        </table>
      </div>
    @endif

    !{boolean page = monitor.spec().url() instanceof WebUrl;}
    <div class="${page || certificate != null ? "columns" : null}">
      @if(page || certificate != null)<section>
        <h2>${t("Certificate")}</h2>
        <ul class="card trouble">
          @if(certificate == null)
            <li class="muted">${t("None has been seen.")}</li>
          @else
            @for(var link : certificate.chain())<li><span>${link.subject()}</span>@template.monitors.part.expiry(link.expiry(), now)</li>@endfor
          @endif
        </ul>
        @if(page)
          <h2>robots.txt</h2>
          <div class="card">@if(view.robots() == null)<span class="muted">${t("Not read yet.")}</span>@else${Formats.robots(view.robots())}<small>@template.part.time(view.robots().at())</small>@endif</div>
        @endif
      </section>@endif
      <section>
        <h2>${t("Who is told")}</h2>
        <ul class="card trouble">
          @if(view.told().isEmpty())
            <li><span class="error">${t("Nobody is told when this monitor goes down.")}</span><a href="/channels">${t("Channels")}</a></li>
          @else
            <li class="muted">${n(monitor.spec().confirmAfter(), "An outage is announced after {0} failed check.", "An outage is announced after {0} failed checks in a row.")}</li>
            @for(var channel : view.told())
              <li><span><a href="/channels#${channel.id()}">${channel.spec().name()}</a> @if(channel.failingSince() != null)@template.part.state(state = State.DOWN, word = t("Failing"))@endif</span><span class="muted">${Formats.toldWhen(channel.spec().routing())}</span></li>
            @endfor
          @endif
        </ul>
        <div class="heading"><h2>${t("Incidents")}</h2>@if(view.incidentCount() > view.incidents().incidents().size())<a id="incidents" href="/incidents?monitor=${monitor.id()}">${t("See all {0}", view.incidentCount())}</a>@endif</div>
        @if(view.incidentCount() == 0)<div class="card muted">${t("None so far.")}</div>@else@template.incidents.part.incidents(list = view.incidents(), now = now, request = request)@endif
      </section>
    </div>

    @if(!view.results().items().isEmpty())
      <div class="heading"><h2>${t("Latest results")}</h2><span class="muted">${t("Equal ones are folded, with their median times.")}</span></div>
      <div class="card flush">
        <table>
          <thead><tr><th>${t("Time")}</th><th>${t("Result")}</th>@if(panel.timeLabels() != null)<th class="number">${panel.timeLabels().column()}</th>@endif@for(Phase phase : phaseColumns)<th class="number wide">${PhaseChart.label(phase)}</th>@endfor<th class="wide">${t("What happened")}</th></tr></thead>
          <tbody>
          @for(var run : view.runs())
              !{var result = run.newest();}
              <tr>
                <td>
                  @template.part.time(result.at())
                  @if(run.results().size() > 1)<small>${t("{0} checks since", run.results().size())} @template.part.time(run.oldest().at())</small>@endif
                  @if(view.remote())<small>${String.join(", ", run.probes())}</small>@endif
                  @if(view.addresses().size() > 1)<small>${com.vitrinaengine.core.Text.clean(String.join(", ", run.addresses()), 50)}</small>@endif
                  @if(result.finding().reason() != null)<small class="narrow-only">${t(result.finding().message())}</small>@endif
                </td>
                <td>@template.part.state(Formats.asState(result.outcome()))</td>
                @if(panel.timeLabels() != null)<td class="number">${Units.millis(run.median(Timings::total))}</td>@endif
                @for(Phase phase : phaseColumns)<td class="number wide muted">${Units.millis(run.median(it -> it.of(phase)))}</td>@endfor
              <td class="wide prose">${t(result.finding().message())}</td>
            </tr>
          @endfor
          </tbody>
        </table>
      </div>
      @template.part.more(request = request, next = view.olderResults())
    @endif
  </div>
`)

@import com.vitrinaengine.core.Durations
@import com.vitrinaengine.core.Text
@import com.vitrinaengine.core.check.Result
@import com.vitrinaengine.core.check.Timings
@import com.vitrinaengine.core.state.State
@import com.vitrinaengine.web.PhaseChart
@import com.vitrinaengine.web.Show
@param com.vitrinaengine.web.MonitorPages.View view
!{var now = view.visit().now();}
!{var monitor = view.watched().monitor();}
!{var status = view.watched().status();}
!{var health = status.standing().health();}
!{var state = status.state(now);}
!{var certificate = view.results().items().stream().map(it -> it.finding().certificate()).filter(java.util.Objects::nonNull).findFirst().orElse(null);}
@template.part.page(title = monitor.spec().name(), visit = view.visit(), section = "monitors", content = @`
  <div class="heading">
    <div>
      <h1>${monitor.spec().name()}</h1>
      <p class="muted">${monitor.spec().url().toString()} · every ${Durations.format(monitor.spec().interval())}</p>
    </div>
    @if(monitor.fromConfig())
      <p class="muted">${monitor.life() == com.vitrinaengine.monitors.Monitor.Life.ACTIVE ? "Set in the config file" : "Archived: no longer in the config file"}</p>
    @else
      <form method="post" action="/monitors/${monitor.id()}/pause" class="actions">
        @template.part.csrf(view.visit())
        <button class="quiet" name="paused" value="${String.valueOf(!monitor.spec().paused())}">${monitor.spec().paused() ? "Resume" : "Pause"}</button>
        <a class="button quiet" href="/monitors/${monitor.id()}/settings">Settings</a>
      </form>
    @endif
  </div>

  <div id="live" hx-get="${view.self()}" hx-trigger="every ${state == State.PENDING ? 1 : 5}s" hx-select="#live" hx-swap="outerHTML">
    <section class="card standing">
      <h2>@template.part.state(state = state, word = Show.state(state) + (state == State.UNKNOWN || state == State.PENDING ? "" : " for " + Show.between(health.since(), now)))</h2>
      @if(state == State.PAUSED)
        <p>No checks are made, and this time counts neither as up nor as down.</p>
      @elseif(status.message(now) == null)
        <p>The first check is on its way.</p>
      @else
        <p>${status.message(now)}</p>
        @if(!status.standing().partialOutage().isEmpty())
          <p>@template.part.state(state = State.BLOCKED, word = "Partial outage.") ${Show.partialOutage(status.standing())}</p>
        @elseif(health.failures() > 0)
          <p class="error">The last check failed. It counts as down once ${view.remote() ? "another location agrees" : Text.count(monitor.spec().confirmAfter(), "check") + " in a row have failed"}.</p>
        @endif
      @endif
      <dl class="figures">
        <div><dt>Latency</dt><dd>${Show.millis(status.latest().latency())}</dd></div>
        <div><dt>Certificate</dt><dd>@template.part.expiry(status.latest().notAfter(), now)@if(certificate != null)<small>from ${certificate.issuer()}</small>@endif</dd></div>
        <div><dt>Uptime, 24 h</dt><dd>${Show.percent(view.day())}<small>${Show.observed(view.day())}</small></dd></div>
        <div><dt>Uptime, 30 days</dt><dd>${Show.percent(view.month())}<small>${Show.observed(view.month())}</small></dd></div>
        <div><dt>Next check</dt><dd data-countdown="${view.nextCheck() == null ? null : Long.valueOf(java.time.Duration.between(now, view.nextCheck()).toMillis())}">${view.nextCheck() == null ? "–" : Show.between(now, view.nextCheck())}</dd></div>
      </dl>
    </section>

    @if(view.remote())
      <h2>By location, 24 h</h2>
      <div class="card flush">
        <table>
          <thead><tr><th>Location</th><th class="number">Median</th><th class="number">p95</th><th class="number wide">Up</th><th class="number">Failed</th></tr></thead>
          <tbody>
          @for(var place : view.byLocation().entrySet())
            <tr>
              <td class="grow">${place.getKey()}</td>
              <td class="number">${Show.millis(place.getValue().percentile(50))}</td>
              <td class="number">${Show.millis(place.getValue().percentile(95))}</td>
              <td class="number wide">${place.getValue().count(com.vitrinaengine.core.check.Outcome.UP)}</td>
              <td class="number">${place.getValue().count(com.vitrinaengine.core.check.Outcome.DOWN)}</td>
            </tr>
          @endfor
          </tbody>
        </table>
      </div>
    @endif

    @if(!view.incidents().isEmpty())
      <h2>Latest incidents</h2>
      <div class="card flush">
        <table>
          <thead><tr><th>Began</th><th class="number">Lasted</th><th class="wide">Cause</th></tr></thead>
          <tbody>
          @for(var incident : view.incidents())
            <tr>
              <td>@template.part.time(incident.startedAt())<small class="narrow-only">${incident.message()}</small></td>
              <td class="number">${incident.endedAt() == null ? "ongoing" : Show.between(incident.startedAt(), incident.endedAt())}</td>
              <td class="wide prose">${incident.message()}</td>
            </tr>
          @endfor
          </tbody>
        </table>
      </div>
    @endif

    @if(!view.results().items().isEmpty())
      <h2>Latest results</h2>
      @template.part.chart(PhaseChart.of(view.results().items()))
      <div class="card flush">
        <table>
          <thead><tr><th>Time</th><th>Result</th><th class="number">Total</th><th class="number wide">DNS</th><th class="number wide">Connect</th><th class="number wide">TLS</th><th class="number wide">First byte</th><th class="wide">What happened</th></tr></thead>
          <tbody>
          @for(Result result : view.results().items())
            !{Timings timings = result.timings();}
            <tr>
              <td>@template.part.time(result.at())@if(view.remote())<small>from ${result.finding().probe()}</small>@endif@if(result.finding().reason() != null)<small class="narrow-only">${result.finding().message()}</small>@endif</td>
              <td>@template.part.state(Show.asState(result.outcome()))</td>
              <td class="number">${Show.millis(Timings.toMillis(timings.total()))}</td>
              @for(int phase : new int[] {timings.dns(), timings.connect(), timings.tls(), timings.firstByte()})
                <td class="number wide muted">${Show.millis(Timings.toMillis(phase))}</td>
              @endfor
              <td class="wide prose">${result.finding().message()}</td>
            </tr>
          @endfor
          </tbody>
        </table>
      </div>
      @if(view.results().next() != null)
        <p class="more"><a id="older" href="?cursor=${view.results().next()}">Older results</a></p>
      @endif
    @endif
  </div>
`)

@import com.vitrinaengine.web.Formats
@import com.vitrinaengine.web.monitors.RedirectPages
@import static com.vitrinaengine.text.Words.t
@param RedirectPages.RedirectsView view
!{var request = view.request();}
@template.part.page(t("Redirects"), request, section = "/monitors", content = @`
  <h1>${t("Redirects")}</h1>
  <p class="text-muted">
    ${t("Redirects are never followed, so the pages behind these are not being checked. "
        + "A target that redirects in turn shows up here after its first check.")}
  </p>
  @template.part.formError(view.form())
  @if(view.inApp().isEmpty() && view.inConfig().isEmpty())
    <p id="none" class="card" hx-get="/redirects" hx-trigger="every 3s" hx-select="#none, #found" hx-swap="outerHTML">
      ${t("No redirect waits for a decision.")} <a href="/monitors">${t("All monitors")}</a>
    </p>
  @else
    <div id="found">
      @if(!view.inApp().isEmpty())
        <form method="post" action="/redirects" autocomplete="off" data-keeps-ticks>
          @template.part.csrf(request)
          <div class="card card-flush">
            <table class="redirects">
              <thead>
                <tr>
                  @if(request.mayEdit())
                    <th>
                      <input type="checkbox" data-tick-all
                          checked="${view.inApp().stream().allMatch(view::isTicked)}"
                          aria-label="${t("Tick all")}">
                    </th>
                  @endif
                  <th>${t("Monitor")}</th>
                  <th class="phone-hidden">${t("State")}</th>
                </tr>
              </thead>
              <tbody>
                @for(var it : view.inApp())
                  <tr>
                    @if(request.mayEdit())
                      <td>
                        @if(it.target().isPresent())
                          <input type="checkbox" name="${RedirectPages.TICK}${it.monitor().id()}"
                              value="${it.version()}" checked="${view.isTicked(it)}"
                              aria-label="${it.monitor().spec().name()}">
                        @endif
                      </td>
                    @endif
                    <td class="table-grow">
                      <a href="/monitors/${it.monitor().id()}">${it.monitor().spec().name()}</a>
                      @template.monitors.part.redirect(it)
                      @template.monitors.part.monitoredTarget(it, view.monitorsOfTargets())
                    </td>
                    <td class="phone-hidden">
                      @template.part.state(it.status().state(request.now()),
                          Formats.monitorState(it.status(), request.now()))
                    </td>
                  </tr>
                @endfor
              </tbody>
            </table>
          </div>
          @if(request.mayEdit())
            <div class="card redirects-actions">
              @template.monitors.part.redirectChoices()
              <p class="text-muted">
                ${t("A monitor that moves keeps its history, status pages and reports. "
                    + "With both, a new monitor also checks that the old URL goes on redirecting.")}
              </p>
            </div>
          @endif
        </form>
      @endif
      @if(!view.inConfig().isEmpty())
        <h2>${t("Set in the config file")}</h2>
        @for(var it : view.inConfig())
          <section id="${it.monitor().id()}" class="card redirects">
            <a href="/monitors/${it.monitor().id()}">${it.monitor().spec().name()}</a>
            @template.monitors.part.redirect(it)
            @template.monitors.part.monitoredTarget(it, view.monitorsOfTargets())
            @for(var change : RedirectPages.configChanges(it))
              <p class="text-muted">${change.title()}</p><pre><code>${change.lines()}</code></pre>
            @endfor
          </section>
        @endfor
      @endif
    </div>
  @endif
  <script src="/assets/ticks.js" defer></script>
`)

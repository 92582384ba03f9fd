@import com.vitrinaengine.core.net.WebUrl
@import com.vitrinaengine.core.state.State
@import com.vitrinaengine.web.monitors.MonitorPages
@import static com.vitrinaengine.text.Words.t
@param MonitorPages.MonitorView view
!{var request = view.request();}
!{var now = request.now();}
!{var monitor = view.monitorWithStatus().monitor();}
!{var status = view.monitorWithStatus().status();}
!{var state = status.state(now);}
!{var certificate = view.certificate();}
!{var panel = view.panel();}
!{String path = "/monitors/" + monitor.id();}
!{boolean editable = request.mayEdit() && !monitor.fromConfig();}
@template.part.page(monitor.spec().name(), request, section = "/monitors", content = @`
  @template.monitors.detail.heading(view, path, editable)

  ${panel.top()}
  <div id="live" hx-get="${request.self()}"
      hx-trigger="every ${state == State.PENDING && status.message(now) == null ? 1 : 5}s" hx-select="#live"
      hx-swap="outerHTML">
    <section class="card verdict">
      @template.monitors.detail.state(view, path, editable)
      @template.monitors.detail.figures(view)
    </section>

    ${panel.details()}
    @template.monitors.part.records(request, monitor, view.records(), editable)

    @template.monitors.detail.latency(view)
    @template.monitors.detail.locations(view)

    @template.monitors.detail.addresses(view)

    !{boolean page = monitor.spec().url() instanceof WebUrl;}
    <div class="${page || certificate != null ? "columns columns-sections" : null}">
      @if(page || certificate != null)<section>
        @template.monitors.detail.certificate(view, page)
      </section>@endif
      <section>
        @template.monitors.detail.channels(view)
        <div class="heading">
          <h2>${t("Incidents")}</h2>
          @if(view.incidentCount() > view.incidents().incidents().size())
            <a id="incidents" href="/incidents?monitor=${monitor.id()}">${t("See all {0}", view.incidentCount())}</a>
          @endif
        </div>
        @if(view.incidentCount() == 0)
          <div class="card text-muted">${t("None so far.")}</div>
        @else
          @template.incidents.part.incidents(view.incidents(), now, request)
        @endif
      </section>
    </div>

    @if(panel.results() != null)
      ${panel.results()}
    @else
      @template.monitors.detail.results(view)
    @endif
  </div>
`)

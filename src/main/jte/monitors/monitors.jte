@import com.vitrinaengine.core.state.State
@import com.vitrinaengine.monitors.Filter
@import com.vitrinaengine.web.Formats
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.monitors.MonitorListPages.MonitorsView view
!{var request = view.request();}
!{boolean filtered = Filter.PARAMETERS.stream().anyMatch(name -> request.query(name) != null);}
@template.part.page(t("Monitors"), request, section = "/monitors", content = @`
  <div class="heading">
    <h1>${t("Monitors")}</h1>
    @if(request.mayEdit())
      <div class="actions">
        @if(view.counts().contains(State.REDIRECTED))
          <a class="button button-quiet" href="/redirects">${t("Settle redirects")}</a>
        @endif
        <a class="button button-quiet" href="/monitors/deleted">${t("Deleted")}</a>
        <a class="button button-quiet" href="/import">${t("Import")}</a>
        <a class="button" href="/monitors/new">${t("Add monitors")}</a>
      </div>
    @endif
  </div>
  @if((request.query("done") + " " + request.query("skipped")).matches("\\d+ \\d+"))
    <p class="notice notice-good" role="status">${request.query("skipped").equals("0")
        ? t("Done: {0}.", request.query("done"))
        : t("Done: {0}. Skipped, as already monitored or set in the config file: {1}.", request.query("done"),
            request.query("skipped"))}</p>
  @endif
  @template.monitors.list.search(view)
  <form method="post" action="${request.linkTo("/monitors/picked", "done", null, "skipped", null)}">
    <div id="list" hx-get="${request.self()}" hx-trigger="every 10s" hx-select="#list" hx-swap="outerHTML">
      @template.monitors.list.filters(view)
      @for(var group : view.groups())
        @if(group.link() != null)
          <div class="heading heading-group">
            <h2>${group.heading()}</h2>
            <span class="actions actions-spaced">
              @for(var count : group.counts().entrySet())
                @template.part.state(count.getElement(), Formats.state(count.getElement()) + " " + count.getCount())
              @endfor
              @if(group.counts().size() > group.table().rows().size())
                <a class="text-muted" href="${group.link()}">${t("See all {0}", group.counts().size())}</a>
              @endif
            </span>
          </div>
        @endif
        @template.monitors.part.table(group.table(), filtered, view)
      @else
        <p class="card text-muted">${t("Nothing matches.")} <a href="/monitors">${t("All monitors")}</a></p>
      @endfor
      @template.part.more(request, view.next())
    </div>
    @template.monitors.list.selection(view, filtered)
  </form>
`)

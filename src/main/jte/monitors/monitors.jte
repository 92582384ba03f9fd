@import com.vitrinaengine.core.Text
@import com.vitrinaengine.core.state.State
@import com.vitrinaengine.monitors.MonitorOrder
@import com.vitrinaengine.web.Formats
@import static com.vitrinaengine.text.Words.n
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.monitors.MonitorListPages.View view
!{var request = view.request();}
!{boolean unstable = request.query("unstable") != null;}
!{boolean filtered = com.vitrinaengine.monitors.Filter.PARAMETERS.stream().anyMatch(name -> request.query(name) != null);}
@template.part.page(title = t("Monitors"), request = request, section = "/monitors", content = @`
  <div class="heading">
    <h1>${t("Monitors")}</h1>
    @if(request.mayEdit())
      <div class="actions">
        @if(view.counts().contains(State.REDIRECTED))<a class="button quiet" href="/redirects">${t("Settle redirects")}</a>@endif
        <a class="button quiet" href="/monitors/deleted">${t("Deleted")}</a>
        <a class="button quiet" href="/import">${t("Import")}</a>
        <a class="button" href="/monitors/new">${t("Add monitors")}</a>
      </div>
    @endif
  </div>
  @if((request.query("done") + " " + request.query("skipped")).matches("\\d+ \\d+"))
    <p class="notice good" role="status">${request.query("skipped").equals("0") ? t("Done: {0}.", request.query("done")) : t("Done: {0}. Skipped, as already monitored or set in the config file: {1}.", request.query("done"), request.query("skipped"))}</p>
  @endif
  <form method="get" action="/monitors" role="search" class="search">
    @for(String kept : view.carried())<input type="hidden" name="${kept}" value="${request.query(kept)}">@endfor
    <input type="search" name="q" value="${request.query("q")}" placeholder="${t("Search names and URLs")}" aria-label="${t("Search names and URLs")}">
    @if(!view.tags().isEmpty())
      <input name="tag" class="tag-filter" list="tags" value="${request.query("tag")}" placeholder="${t("Any tag")}" aria-label="${t("Tag")}" autocomplete="off">
      <datalist id="tags">@for(String tag : view.tags())<option value="${tag}"></option>@endfor</datalist>
    @endif
    <select name="sort" aria-label="${t("Order")}">
      @for(MonitorOrder order : MonitorOrder.values())
        <option value="${Text.code(order)}" selected="${order == view.order()}">${switch (order) { case ADDED -> t("As added"); case STATE -> t("Trouble first"); case NAME -> t("By name"); case UPTIME -> t("Worst uptime first"); case LATENCY -> t("Slowest first"); case EXPIRY -> t("Soonest expiry first"); }}</option>
      @endfor
    </select>
    @if(request.query("group") != null)<input type="hidden" name="group" value="tag">@endif
    <button class="quiet">${t("Search")}</button>
  </form>
  <form method="post" action="${request.linkTo("/monitors/picked", "done", null, "skipped", null)}">
    <div id="list" hx-get="${request.self()}" hx-trigger="every 10s" hx-select="#list" hx-swap="outerHTML">
      <nav class="filters" aria-label="${t("State")}">
        <a id="filter-all" href="${view.link("state", null, "unstable", null)}" aria-current="${request.query("state") == null && !unstable ? "true" : null}">${t("All")} <b>${view.counts().size()}</b></a>
        @for(State state : view.counts().elementSet())
          <a id="filter-${Text.code(state)}" href="${view.link("state", Text.code(state), "unstable", null)}" aria-current="${Text.code(state).equals(request.query("state")) ? "true" : null}">${Formats.state(state)} <b>${view.counts().count(state)}</b></a>
        @endfor
        <a id="filter-unstable" href="${view.link("state", null, "unstable", true)}" aria-current="${unstable ? "true" : null}" title="${t("Three incidents or more in the last day")}">${t("Unstable")}</a>
        @for(String name : java.util.List.of("address", "reason", "channel", "untagged"))
          @if(request.query(name) != null)<a href="${view.link(name, null)}" aria-current="true" title="${t("Remove")}">${name.equals("untagged") ? t("No tag") : request.query(name)} ×</a>@endif
        @endfor
        @if(!view.tags().isEmpty())<a id="grouping" class="end" href="${view.link("group", request.query("group") == null ? "tag" : null, "tag", null, "untagged", null)}" aria-current="${request.query("group") == null ? null : "true"}">${t("Group by tag")}</a>@endif
      </nav>
      @for(var group : view.groups())
        @if(group.link() != null)
          <div class="heading group">
            <h2>${group.heading()}</h2>
            <span class="actions spaced">
              @for(var count : group.counts().entrySet())@template.part.state(state = count.getElement(), word = Formats.state(count.getElement()) + " " + count.getCount())@endfor
              @if(group.counts().size() > group.table().rows().size())<a class="muted" href="${group.link()}">${t("See all {0}", group.counts().size())}</a>@endif
            </span>
          </div>
        @endif
        @template.monitors.part.table(table = group.table(), filtered = filtered, list = view)
      @else
        <p class="card muted">${t("Nothing matches.")} <a href="/monitors">${t("All monitors")}</a></p>
      @endfor
      @template.part.more(request = request, next = view.next())
    </div>
    @if(request.mayEdit() && view.total() > 0)
      <div id="selection" class="card actions">
        @template.part.csrf(request)
        <span>${t("Ticked:")} <output></output></span>
        <label class="choice"><input type="checkbox" name="all" value="true"> ${filtered ? t("All {0} that match", view.total()) : t("All {0}", view.total())}</label>
        <button class="quiet end" name="paused" value="true">${t("Pause")}</button>
        <button class="quiet" name="paused" value="false">${t("Resume")}</button>
        <button>${t("Change or delete")}</button>
      </div>
    @endif
  </form>
`)

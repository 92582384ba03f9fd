@import com.vitrinaengine.web.Formats
@import java.util.stream.Collectors
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.monitors.MonitorListPages.DeletedView view
!{var request = view.request();}
!{var items = view.page().items();}
@template.part.page(t("Deleted"), request, section = "/monitors", content = @`
  <div class="heading">
    <div>
      <h1><a href="/monitors">${t("Monitors")}</a> · ${t("Deleted")}</h1>
      <p class="text-muted">${t("A deleted monitor can be restored, with its history, for 30 days.")}</p>
    </div>
    @if(items.size() > 1)
      <form method="post" action="/monitors/restore">
        @template.part.csrf(request)
        <button class="button-quiet" name="ids"
            value="${items.stream().map(it -> it.monitor().id()).collect(Collectors.joining(" "))}">
          ${t("Restore these {0}", items.size())}
        </button>
      </form>
    @endif
  </div>
  <ul class="card list">
    @for(var it : items)
      <li>
        <span>
          <b>${it.monitor().spec().name()}</b>
          <small>${Formats.target(it.monitor().spec())} · @template.part.time(it.at())</small>
        </span>
        <div class="actions">
          <form method="post" action="/monitors/restore">
            @template.part.csrf(request)
            <button class="button-quiet" name="ids" value="${it.monitor().id()}">${t("Restore")}</button>
          </form>
          @template.part.confirm(request, "/monitors/" + it.monitor().id() + "/erase", t("Erase now"),
              warning = t("Results, uptime and incidents are erased for good."))
        </div>
      </li>
    @else
      <li class="text-muted">${t("None so far.")}</li>
    @endfor
  </ul>
  @template.part.more(request, view.page().next())
`)

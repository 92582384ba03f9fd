@import com.vitrinaengine.core.Text
@import com.vitrinaengine.monitors.MonitorOrder
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.monitors.MonitorListPages.MonitorsView view
!{var request = view.request();}
<form method="get" action="/monitors" role="search" class="search">
  @for(String kept : view.hiddenParameters())<input type="hidden" name="${kept}" value="${request.query(kept)}">@endfor
  <input type="search" name="q" value="${request.query("q")}" placeholder="${t("Search names and URLs")}"
      aria-label="${t("Search names and URLs")}">
  @template.part.tagFilter(request, view.tags())
  <select name="sort" aria-label="${t("Order")}">
    @for(MonitorOrder order : MonitorOrder.values())
      <option value="${Text.code(order)}" selected="${order == view.order()}">
        ${switch (order) {
            case ADDED -> t("As added");
            case STATE -> t("Trouble first");
            case NAME -> t("By name");
            case UPTIME -> t("Worst uptime first");
            case LATENCY -> t("Slowest first");
            case EXPIRY -> t("Soonest expiry first");
        }}
      </option>
    @endfor
  </select>
  @if(request.query("group") != null)<input type="hidden" name="group" value="tag">@endif
  <button class="button-quiet">${t("Search")}</button>
</form>

@import com.vitrinaengine.core.Text
@param com.vitrinaengine.web.monitors.MonitorListPages.MonitorsView list
@param String order
@param String label
@param String style = null
!{boolean chosen = list != null && Text.code(list.order()).equals(order);}
<th class="${style}" aria-sort="${chosen ? "other" : null}">
  @if(list == null)${label}@else<a href="${list.request().link("sort", chosen ? null : order)}">${label}</a>@endif
</th>

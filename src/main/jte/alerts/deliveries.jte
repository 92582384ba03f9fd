@import com.vitrinaengine.alerting.queue.Deliveries
@import com.vitrinaengine.core.Text
@import com.vitrinaengine.web.alerts.DeliveryPages
@import java.util.List
@import java.util.Map
@import static com.vitrinaengine.text.Words.t
@param DeliveryPages.DeliveriesView view
!{var request = view.request();}
!{var items = view.page().items();}
@template.part.page(t("Deliveries"), request, section = "/channels", content = @`
  <div class="heading">
    <h1><a href="/channels">${t("Channels")}</a> · ${t("Deliveries")}</h1>
    @if(view.only() == Deliveries.StateFilter.MISSED && !items.isEmpty() && request.mayEdit())
      @template.part.button(request, "/deliveries/" + items.get(0).id() + "/dismiss", t("Dismiss the warning"))
    @endif
  </div>
  <nav class="filters" aria-label="${t("State")}">
    @for(var filter
        : List.of(Map.entry("", t("All")), Map.entry("failed", t("Failed")),
            Map.entry("missed", t("Failed, and the problem goes on")), Map.entry("pending", t("Pending"))))
      <a href="${request.link("state", filter.getKey().isEmpty() ? null : filter.getKey())}"
          aria-current="${filter.getKey().equals(view.only() == null ? "" : Text.code(view.only())) ? "true" : null}">
        ${filter.getValue()}
      </a>
    @endfor
  </nav>
  @if(items.isEmpty())
    <p class="card text-muted">
      ${view.only() == null
          ? t("Nothing has been sent yet. "
              + "A monitor that goes down, comes back or nears its certificate's expiry will show here.")
          : t("Nothing matches.")}
    </p>
  @else
    <ul class="card list list-log">
      @for(var it : items)
        <li>
          <a href="/deliveries/${it.id()}">${it.about()}</a>
          @template.alerts.part.progress(it.progress())
          <p>@template.alerts.part.addressee(it)</p>
          @if(it.error() != null)<p class="text-error">${t(it.error())}</p>@endif
          @template.alerts.part.resend(request, it)
        </li>
      @endfor
    </ul>
    @template.part.more(request, view.page().next())
  @endif
`)

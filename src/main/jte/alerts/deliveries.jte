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
    @if(view.only() == Deliveries.StateFilter.MISSED && view.channel() == null && !items.isEmpty() && request.mayEdit())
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
  @if(view.channels().size() > 1 || view.channel() != null)
    <form action="/deliveries" class="search">
      @if(view.only() != null)<input type="hidden" name="state" value="${Text.code(view.only())}">@endif
      <select name="channel" aria-label="${t("Channel")}">
        <option value="">${t("All channels")}</option>
        @for(var channel : view.channels().values())
          @template.part.option(channel.id(), channel.spec().name(), chosen = request.query("channel"))
        @endfor
      </select>
      <button class="button-quiet">${t("Show")}</button>
    </form>
  @endif
  @if(items.isEmpty())
    <p class="card text-muted">
      ${view.only() == null && view.channel() == null
          ? t("Nothing has been sent yet. "
              + "A monitor that goes down, comes back or nears its certificate's expiry will show here.")
          : t("Nothing matches.")}
    </p>
  @else
    <ul class="card list list-log">
      @for(var it : items)
        <li>
          <a href="/deliveries/${it.id()}">${it.about()}</a>
          @template.alerts.part.progress(it)
          <p>@template.alerts.part.addressee(it)</p>
          @if(it.error() != null && !it.split())
            <p class="text-error">@template.part.message(it.error(), settings = view.settingsPath(it))</p>
          @endif
          @template.alerts.part.resend(request, it)
        </li>
      @endfor
    </ul>
    @template.part.more(request, view.page().next())
  @endif
`)

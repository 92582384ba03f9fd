@import com.vitrinaengine.monitors.Remedies
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.PageRequest request
@param com.vitrinaengine.monitors.Monitor monitor
@param com.vitrinaengine.core.state.OpenWarning warning
@param boolean home = false
@if(request.mayEdit())
  <form method="post" action="/monitors/${monitor.id()}/accept-warning">
    @template.part.csrf(request)
    <input type="hidden" name="warning" value="${warning.version()}">
    @if(home)<input type="hidden" name="home" value="true">@endif
    <button id="accept-${monitor.id()}-${warning.version()}" class="button-quiet"
        aria-label="${t("Accept as normal")}: ${monitor.spec().name()}, ${t(warning.code().title())}">
      ${t("Accept as normal")}
    </button>
  </form>
  @template.monitors.part.remedy(request, Remedies.Offer.advisedBy(monitor, warning.message()).orElse(null))
@endif

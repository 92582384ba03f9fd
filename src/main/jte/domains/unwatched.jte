@import com.vitrinaengine.domains.SiteDomainRoutes
@import static com.vitrinaengine.text.Words.n
@import static com.vitrinaengine.text.Words.t
@param SiteDomainRoutes.View view
@template.part.page(t("Add the domains of monitored sites"), view.request(), section = "/certificates", content = @`
  <h1>${t("Add the domains of monitored sites")}</h1>
  <p class="text-muted">
    ${t("Each domain gets a monitor, with the tags that its sites share. "
        + "Hosts on platforms such as github.io are left out, since they have no domain to renew.")}
  </p>
  @if(view.domains().isEmpty())
    <p>${t("There is no domain to add.")} <a href="/certificates">${t("Certificates and domains")}</a></p>
  @else
    <form method="post" action="/monitors/domains" autocomplete="off" data-keeps-ticks>
      @template.part.csrf(view.request())
      <input type="hidden" name="${SiteDomainRoutes.LISTED}" value="true">
      <ul class="card list list-dense list-scrolls">
        @for(var domain : view.domains())
          <li>
            <label class="field-choice">
              <input type="checkbox" name="${SiteDomainRoutes.TICK}${domain.name()}" value="true"
                  checked="${!domain.watchedBefore()}">
              ${domain.name()}
            </label>
            <small>${domain.watchedBefore() ? t("Its monitor was removed") : String.join(", ", domain.tags())}</small>
          </li>
        @endfor
      </ul>
      @if(view.unlisted() > 0)
        <p class="text-muted">
          ${n(view.unlisted(), "{0} more domain is listed once these have been added.",
              "{0} more domains are listed once these have been added.")}
        </p>
      @endif
      @template.part.submit(t("Add the ticked domains"), "/certificates")
    </form>
  @endif
  <script src="/assets/ticks.js" defer></script>
`)

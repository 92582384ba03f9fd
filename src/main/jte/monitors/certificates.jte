@import com.vitrinaengine.core.check.Expiry
@import com.vitrinaengine.monitors.MonitorWithStatus
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.monitors.MonitorListPages.ExpiryView view
@template.part.page(t("Certificates and domains"), view.request(), section = "/certificates", content = @`
  <div class="heading">
    <h1>${t("Certificates and domains")}</h1>
    @if(view.request().mayEdit())
      <form method="post" action="/monitors/domains" class="actions">
        @template.part.csrf(view.request())
        <button class="button-quiet">${t("Add the domains of all monitored sites")}</button>
      </form>
    @endif
  </div>
  !{String added = String.valueOf(view.request().query("added"));}
  @if(added.matches("\\d{1,7}"))
    <p class="notice notice-good" role="status">${added.equals("0")
        ? t("There was no domain to add.")
        : t("Domains added: {0}. Each shows here once its registry has given a date.", added)} <a
        href="/monitors?q=domain:">${t("See their monitors")}</a></p>
  @endif
  @if(view.monitors().items().isEmpty())
    <p class="text-muted">
      ${t("None has been seen. Add a monitor of an https URL or of a domain, and its date will show here.")}
    </p>
  @else
    <div class="card card-flush">
      <table>
        <thead>
          <tr>
            <th>${t("Monitor")}</th>
            <th class="phone-hidden">${t("Type")}</th>
            <th class="text-number phone-hidden">${t("Expires")}</th>
            <th class="text-number">${t("Time left")}</th>
          </tr>
        </thead>
        <tbody>
          @for(MonitorWithStatus it : view.monitors().items())
            <tr>
              <td class="table-grow">
                <a href="/monitors/${it.monitor().id()}">${it.monitor().spec().name()}</a>
                !{boolean domain = it.status().latest().expiryOf(Expiry.Subject.DOMAIN) != null;}
                <small>
                  ${domain
                      ? it.monitor().spec().url().hosts().get(0).host()
                      : it.monitor().spec().url().hosts().get(0).authority()}
                </small>
              </td>
              <td class="phone-hidden">${domain ? t("Domain") : t("Certificate")}</td>
              <td class="text-number phone-hidden">@template.part.time(it.status().latest().expiresAt())</td>
              <td class="text-number">
                @template.monitors.part.expiry(it.status().latest().expiresAt(), view.request().now())
              </td>
            </tr>
          @endfor
        </tbody>
      </table>
    </div>
    @template.part.more(view.request(), view.monitors().next())
  @endif
`)

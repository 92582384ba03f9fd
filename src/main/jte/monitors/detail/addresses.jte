@import com.vitrinaengine.core.state.State
@import com.vitrinaengine.text.Units
@import com.vitrinaengine.web.monitors.MonitorPages
@import static com.vitrinaengine.text.Words.t
@param MonitorPages.MonitorView view
!{var request = view.request();}
!{var now = request.now();}
@if(view.addresses().size() > 1)
  <h2>${t("Addresses")}</h2>
  <div class="card card-flush">
    <table>
      <thead>
        <tr>
          <th>${t("Address")}</th>
          <th>${t("Latest result")}</th>
          <th class="phone-hidden">${t("Time")}</th>
          <th class="text-number phone-hidden">${t("Latency")}</th>
          <th class="text-number">${t("Certificate")}</th>
        </tr>
      </thead>
      <tbody>
        @for(var row : view.addresses())
          <tr>
            <td class="table-grow">
              ${row.address()}
              @if(row.state() != State.UP)
                <small>
                  ${row.message() == null
                      ? t("This address did not accept the connection, so another was used.")
                      : t(row.message())}
                </small>
              @endif
            </td>
            <td>@template.part.state(row.state())</td>
            <td class="phone-hidden">@template.part.time(row.at())</td>
            <td class="text-number phone-hidden">${Units.millis(row.latency())}</td>
            <td class="text-number">@template.monitors.part.expiry(row.notAfter(), now)</td>
          </tr>
        @endfor
      </tbody>
    </table>
  </div>
@endif

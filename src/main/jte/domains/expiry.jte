@import com.vitrinaengine.core.check.Expiry
@import com.vitrinaengine.core.state.State
@import com.vitrinaengine.monitors.MonitorWithStatus
@import com.vitrinaengine.text.Units
@import static com.vitrinaengine.text.Words.n
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.domains.ExpiryPage.View view
!{var request = view.request();}
@template.part.page(t("Certificates and domains"), request, section = "/certificates", content = @`
  <div class="heading">
    <h1>${t("Certificates and domains")}</h1>
    @if(request.mayEdit())
      <a class="button button-quiet" href="/domains/unwatched">${t("Add the domains of monitored sites")}</a>
    @endif
  </div>
  @template.part.formError(view.form())
  @if(view.attention().total() > 0)
    @template.domains.attention(view)
    @if(view.dated().total() > 0)<h2>${t("By date")}</h2>@endif
  @endif
  @if(view.dated().total() > 0)
    <div class="card card-flush" id="dated">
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
          @for(MonitorWithStatus it : view.dated().items())
            !{Expiry expiry = it.status().latest().expiry();}
            !{boolean domain = expiry.subject() == Expiry.Subject.DOMAIN;}
            !{var host = it.monitor().spec().url().hosts().get(0);}
            !{String address = domain ? host.host() : host.authority();}
            !{State state = it.status().state(request.now());}
            <tr>
              <td class="table-grow">
                <a href="/monitors/${it.monitor().id()}">${it.monitor().spec().name()}</a>
                @if(!address.equals(it.monitor().spec().name()))<small>${address}</small>@endif
                @if(state == State.DOWN || state == State.UNKNOWN || state == State.PENDING)
                  <small class="text-wraps">
                    @template.part.state(state)
                    ${t(it.status().message(request.now()))}
                    ${domain ? "" : t("The date is that of the last certificate seen.")}
                  </small>
                @elseif(it.status().hasOutlivedItsExpiry())
                  <small class="text-wraps">${t(it.status().message(request.now()))}</small>
                @endif
              </td>
              <td class="phone-hidden">${domain ? t("Domain") : t("Certificate")}</td>
              <td class="text-number phone-hidden">
                @if(expiry.wholeDay() != null)
                  ${Units.day(expiry.wholeDay())}<small>${t("As typed")}</small>
                @else
                  @template.part.time(expiry.at())
                @endif
              </td>
              <td class="text-number">@template.monitors.part.timeLeft(it.status(), request)</td>
            </tr>
          @endfor
        </tbody>
      </table>
    </div>
    @template.part.more(request, view.dated().next())
  @elseif(view.attention().total() == 0 && view.unchecked().isEmpty())
    <p class="text-muted">
      ${t("None has been seen. Add a monitor of an https URL or of a domain, and its date will show here.")}
    </p>
  @endif
  @if(!view.unchecked().isEmpty())
    !{int paused = view.unchecked().count(State.PAUSED);}
    !{int blocked = view.unchecked().count(State.BLOCKED);}
    <p class="text-muted text-links" id="unchecked">
      ${t("Not listed, because their dates are no longer checked:")}
      @if(paused > 0)
        <a href="/monitors?state=paused">${n(paused, "{0} paused monitor", "{0} paused monitors")}</a>
      @endif
      @if(blocked > 0)
        <a href="/monitors?state=blocked">${n(blocked, "{0} blocked monitor", "{0} blocked monitors")}</a>
      @endif
    </p>
  @endif
`)

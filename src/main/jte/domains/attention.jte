@import com.vitrinaengine.domains.ExpiryPage
@import com.vitrinaengine.web.Form
@import static com.vitrinaengine.text.Words.t
@param ExpiryPage.View view
!{var request = view.request();}
<h2>${t("Domains that are down or have no date: {0}", view.attention().total())}</h2>
<ul class="card list" id="attention">
  @for(ExpiryPage.DomainRow row : view.attention().items())
    !{var monitor = row.shown().monitor();}
    !{var status = row.shown().status();}
    !{Form form = monitor.id().equals(view.formMonitor()) ? view.form() : Form.EMPTY;}
    <li>
      <a href="/monitors/${monitor.id()}">${monitor.spec().name()}</a>
      @template.part.state(status.state(request.now()))
      <p>${t(status.message(request.now()))}</p>
      @if(row.takesADate() && monitor.fromConfig())
        <p>${t("Give this monitor the key expires_on in the config file.")}</p>
      @elseif(row.takesADate() && request.mayEdit())
        <form method="post" action="${request.linkTo("/monitors/" + monitor.id() + "/expires-on")}"
            class="actions-inline">
          @template.part.csrf(request)
          <input name="expires_on" value="${form.value("expires_on")}" placeholder="${t("Like 2027-03-01")}" required
              aria-label="${t("The day on which {0} expires", monitor.spec().name())}" autocomplete="off"
              autofocus="${form.error("expires_on") != null}"
              aria-invalid="${form.error("expires_on") == null ? null : "true"}">
          <button class="button-quiet">${t("Save")}</button>
        </form>
        @if(form.error("expires_on") != null)<p class="text-error" role="alert">${form.error("expires_on")}</p>@endif
      @endif
    </li>
  @endfor
</ul>
@if(view.attention().next() != null)
  !{String next = request.linkTo("/certificates", ExpiryPage.ATTENTION_CURSOR, view.attention().next());}
  <p class="pager"><a href="${next}">${t("Next page")}</a></p>
@endif

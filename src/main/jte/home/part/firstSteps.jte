@import com.vitrinaengine.accounts.Role
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.home.HomePage.HomeView view
!{var request = view.request();}
!{var advice = view.advice();}
@if(view.counts().isEmpty() || advice.needsChannel())
  <h2>${t("First steps")}</h2>
  <ol class="card steps">
    <li class="${view.counts().isEmpty() ? null : "steps-done"}">
      ${t("Add a site above, or")}
      <a href="/import">${t("import yours from another tool")}</a>.
      @if(!view.counts().isEmpty())<span class="tag">${t("done")}</span>@endif
    </li>
    <li class="${advice.needsChannel() ? null : "steps-done"}">
      <a href="/channels">${t("Add an alert channel")}</a>${t(", and send it a test.")}
      @if(!advice.needsChannel())<span class="tag">${t("done")}</span>@endif
    </li>
    @if(advice.needsWatchdog())<li>@template.home.part.watchdog()</li>@endif
    <li><a href="/settings">${t("Set your time zone and language")}</a>.</li>
    @if(request.actor().may(Role.ADMIN))<li><a href="/members">${t("Invite your team")}</a>.</li>@endif
    <li><a href="/status-pages">${t("Make a status page for your clients")}</a>.</li>
  </ol>
@elseif(advice.needsWatchdog())
  <h2>${t("First steps")}</h2>
  <p class="card">@template.home.part.watchdog()</p>
@endif
@if(advice.unverifiable() != null)@template.home.part.notice(advice.unverifiable())@endif

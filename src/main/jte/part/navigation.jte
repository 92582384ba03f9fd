@import com.vitrinaengine.accounts.Role
@import com.vitrinaengine.text.Words
@import com.vitrinaengine.web.PageRequest
@import java.net.URLEncoder
@import java.nio.charset.StandardCharsets
@import static com.vitrinaengine.text.Words.t
@param PageRequest request
@param String section
!{var current = request.currentWorkspace();}
!{var others = request.workspaces().stream().filter(it -> it.serial() != current.serial()).limit(12).toList();}
<a class="topbar-skip" href="#main">${t("Skip to the content")}</a>
<a class="topbar-brand" href="/" aria-label="Vitrina"><img src="/assets/icon.svg" alt="" width="22" height="22"></a>
<details class="menu menu-switcher">
  <summary><span>${current.name()}</span></summary>
  <div>
    @for(var workspace : others)
      @template.part.button(request, "/workspaces/" + workspace.id() + "/enter", workspace.name(),
          style = "button-plain")
    @endfor
    @if(request.workspaces().size() > 1)<hr>@endif
    @if(request.workspaces().size() > 1 || request.actor().administrator())
      <a href="/workspaces">${t("Workspaces")}</a>
    @endif
    <a href="/settings">${t("Workspace settings")}</a>
    @if(request.actor().may(Role.ADMIN))
      <a href="/members">${t("Members")}</a><a href="/audit">${t("Audit log")}</a>
    @endif
  </div>
</details>
<nav aria-label="${t("Main")}">
  @template.part.tab("/", t("Home"), section)
  @template.part.tab("/monitors", t("Monitors"), section)
  @template.part.tab("/incidents", t("Incidents"), section)
  @template.part.tab("/certificates", t("Expiry"), section)
  @template.part.tab("/channels", t("Channels"), section)
  @template.part.tab("/maintenance", t("Maintenance"), section)
  @template.part.tab("/status-pages", t("Status pages"), section)
  @template.part.tab("/reports", t("Reports"), section)
</nav>
<details class="menu topbar-end">
  <summary>${t("More")}</summary>
  <div>
    <a href="/tokens">${t("Tokens")}</a>
    <a href="/redirects">${t("Redirects")}</a>
    <a href="/docs/api">API</a>
    @if(request.actor().administrator())
      <hr>
      <a href="/instance">${t("Instance")}</a>
      <a href="/opt-outs">${t("Opt-outs")}</a>
      <a href="/probes">${t("Probes")}</a>
      <a href="/keys">${t("Keys")}</a>
    @endif
    <hr>
    <a href="/account">${t("Your account")}</a>
    @for(String other : Words.languages())
      @if(!other.equals(Words.language()))
        !{String back = URLEncoder.encode(request.link("lang", null), StandardCharsets.UTF_8);}
        <a href="/language?lang=${other}&back=${back}" lang="${other}" data-language>${Words.nameOf(other)}</a>
      @endif
    @endfor
    <form method="post" action="/logout"><button class="button-plain">${t("Log out")}</button></form>
  </div>
</details>

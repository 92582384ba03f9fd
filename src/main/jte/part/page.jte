@import com.vitrinaengine.accounts.Role
@import com.vitrinaengine.web.PageRequest
@import com.vitrinaengine.text.Words
@import static com.vitrinaengine.text.Words.t
@param String title
@param PageRequest request = null
@param String section = ""
@param String width = ""
@param gg.jte.Content aside = null
@param gg.jte.Content content
<!doctype html>
<html lang="${Words.language()}">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  !{long down = request == null ? 0 : request.down();}
  <title>${down == 0 ? "" : "(" + down + ") "}${title} · Vitrina Engine</title>
  <link rel="icon" href="/assets/icon${down == 0 ? "" : "-down"}.svg">
  <link rel="stylesheet" href="/assets/app.css">
  @if(request != null)
    <meta name="htmx-config" content='{"includeIndicatorStyles": false, "allowEval": false, "historyEnabled": false}'>
    <script src="/assets/htmx.js" defer></script>
    <script src="/assets/app.js" defer></script>
    <script src="/assets/picker.js" defer></script>
    <script src="/assets/chart.js" defer></script>
  @endif
  <script src="/assets/forms.js" defer></script>
</head>
<body>
<header class="top">
  <div class="wrap ${width}">
    @if(request == null)
      <span class="brand"><img src="/assets/icon.svg" alt="" width="22" height="22">Vitrina Engine</span>
      ${aside}
    @else
      <a class="skip" href="#main">${t("Skip to the content")}</a>
      <a class="brand" href="/" aria-label="Vitrina"><img src="/assets/icon.svg" alt="" width="22" height="22"></a>
        <details class="menu switcher">
          <summary><span>${request.here().name()}</span></summary>
          <div>
            @for(var workspace : request.workspaces().stream().filter(it -> it.serial() != request.here().serial()).limit(12).toList())
              <form method="post" action="/workspaces/${workspace.id()}/enter">@template.part.csrf(request)<button class="plain">${workspace.name()}</button></form>
            @endfor
            @if(request.workspaces().size() > 1)<hr>@endif
            @if(request.workspaces().size() > 1 || request.actor().administrator())<a href="/workspaces">${t("Workspaces")}</a>@endif
            <a href="/settings">${t("Workspace settings")}</a>
            @if(request.actor().may(Role.ADMIN))<a href="/members">${t("Members")}</a><a href="/audit">${t("Audit log")}</a>@endif
          </div>
        </details>
      <nav aria-label="${t("Main")}">
        @for(var item : java.util.List.of(java.util.Map.entry("", t("Home")), java.util.Map.entry("monitors", t("Monitors")), java.util.Map.entry("incidents", t("Incidents")), java.util.Map.entry("certificates", t("Expiry")), java.util.Map.entry("channels", t("Channels")), java.util.Map.entry("maintenance", t("Maintenance")), java.util.Map.entry("status-pages", t("Status pages")), java.util.Map.entry("reports", t("Reports"))))
          <a href="/${item.getKey()}" aria-current="${section.equals("/" + item.getKey()) ? "page" : null}">${item.getValue()}</a>
        @endfor
      </nav>
      <details class="menu end">
        <summary>${t("More")}</summary>
          <div>
            <a href="/tokens">${t("Tokens")}</a>
          <a href="/redirects">${t("Redirects")}</a>
          <a href="/docs/api">API</a>
          @if(request.actor().administrator())<hr><a href="/instance">${t("Instance")}</a><a href="/opt-outs">${t("Opt-outs")}</a><a href="/probes">${t("Probes")}</a><a href="/keys">${t("Keys")}</a>@endif
          <hr>
          <a href="/account">${t("Your account")}</a>
          @for(String other : Words.languages())
            @if(!other.equals(Words.language()))
              !{String back = java.net.URLEncoder.encode(request.link("lang", null), java.nio.charset.StandardCharsets.UTF_8);}
              <a href="/language?lang=${other}&back=${back}" lang="${other}">${Words.nameOf(other)}</a>
            @endif
          @endfor
          <form method="post" action="/logout"><button class="plain">${t("Log out")}</button></form>
        </div>
      </details>
    @endif
  </div>
</header>
<main id="main" class="wrap ${width}">
  @if(request != null)
    <p id="stale" class="notice serious" role="alert" hidden>${t("This page could not be refreshed, so it is out of date.")}</p>
    @if(request.demo())<p class="demo">${t("This is a demo. The sites are local examples, and their history is generated.")}</p>@endif
  @endif
  ${content}
</main>
</body>
</html>

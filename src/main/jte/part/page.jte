@import com.vitrinaengine.web.Visit
@import gg.jte.Content
@param String title
@param Visit visit = null
@param String section = ""
@param String language = "en"
@param String width = ""
@param Content aside = null
@param Content content
<!doctype html>
<html lang="${language}">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${title} · Vitrina Engine</title>
  <link rel="icon" href="/assets/icon.svg">
  <link rel="stylesheet" href="/assets/app.css">
  @if(visit != null)
    <meta name="htmx-config" content='{"includeIndicatorStyles": false, "allowEval": false, "historyEnabled": false}'>
    <script src="/assets/htmx.js" defer></script>
    <script src="/assets/app.js" defer></script>
  @endif
</head>
<body>
<header class="top">
  <div class="wrap ${width}">
    @if(visit == null)
      <span class="brand"><img src="/assets/icon.svg" alt="" width="22" height="22">Vitrina Engine</span>
      ${aside}
    @else
      <a class="brand" href="/"><img src="/assets/icon.svg" alt="" width="22" height="22">Vitrina</a>
      <nav aria-label="Main">
        <a href="/" aria-current="${section.equals("monitors") ? "page" : null}">Monitors</a>
        <a href="/channels" aria-current="${section.equals("channels") ? "page" : null}">Channels</a>
        @if(visit.actor().administrator())
          <a href="/probes" aria-current="${section.equals("probes") ? "page" : null}">Probes</a>
          <a href="/opt-outs" aria-current="${section.equals("opt-outs") ? "page" : null}">Opt-outs</a>
        @endif
      </nav>
      <form method="post" action="/logout" class="end">
        @template.part.csrf(visit)
        <button class="plain" title="${visit.actor().name()}">Log out</button>
      </form>
    @endif
  </div>
</header>
<main class="wrap ${width}">
  @if(visit != null)
    <p id="stale" class="notice serious" role="alert" hidden>Vitrina is not answering, so this page is out of date.</p>
  @endif
  ${content}
</main>
</body>
</html>

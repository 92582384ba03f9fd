@import com.vitrinaengine.text.Words
@import com.vitrinaengine.web.PageRequest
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
  !{long down = request == null ? 0 : request.downCount();}
  <title>${down == 0 ? "" : "(" + down + ") "}${title} · Vitrina Engine</title>
  <link rel="icon" href="/assets/icon${down == 0 ? "" : "-down"}.svg">
  <link rel="stylesheet" href="/assets/app.css">
  @if(request != null)
    <meta name="htmx-config" content='{"includeIndicatorStyles": false, "allowEval": false, "historyEnabled": false}'>
    <meta name="workspace" content="${request.currentWorkspace().id()}"
        data-several="${request.workspaces().size() > 1 ? "true" : null}"
        data-answer="${request.answersForm() ? "true" : null}"
        data-refused="${request.isRefused() ? "true" : null}">
    <script src="/assets/workspace.js" defer></script>
    <script src="/assets/drafts.js" defer></script>
    <script src="/assets/htmx.js" defer></script>
    <script src="/assets/app.js" defer></script>
    <script src="/assets/picker.js" defer></script>
    <script src="/assets/selection.js" defer></script>
    <script src="/assets/chart.js" defer></script>
  @endif
  <script src="/assets/forms.js" defer></script>
</head>
<body>
<header class="topbar">
  <div class="page ${width}">
    @if(request == null)
      <span class="topbar-brand"><img src="/assets/icon.svg" alt="" width="22" height="22">Vitrina Engine</span>
      ${aside}
    @else
      @template.part.navigation(request, section)
    @endif
  </div>
</header>
<main id="main" class="page ${width}">
  @if(request != null)
    <p id="stale" class="notice notice-serious" role="alert" hidden>${t(
        "This page could not be refreshed, so it is out of date.")}</p>
    @if(request.demo())
      <p class="page-demo">${t("This is a demo. The sites are local examples, and their history is generated.")}</p>
    @endif
    @template.part.flashes(request)
    <p id="unsaved" class="notice notice-serious" role="status" hidden>${t(
        "What you had entered in these fields was not saved:")}</p>
  @endif
  ${content}
</main>
</body>
</html>

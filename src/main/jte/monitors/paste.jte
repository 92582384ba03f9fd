@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.monitors.ImportPages.ImportView view
@template.part.page(t("Add monitors"), view.request(), section = "/monitors", content = @`
  <h1>${t("Add monitors")}</h1>
  @template.part.formError(view.form())
  <form method="post" action="/monitors/batch" class="card columns">
    @template.part.csrf(view.request())
    <div class="columns-whole">
      @template.part.field(view.form(), "urls", t("URLs, one a line"), type = "lines", placeholder = "example.com",
          required = true,
          hint = t("A name may follow each, or paste a table with its header. "
              + "Those that are monitored already are skipped."))
    </div>
    @template.part.picker(view.form(), "tags", t("Tags"), from = "tags", open = true)
    @template.part.duration(view.form(), "interval", t("Check every"), hint = t("From a minute to 24 hours."))
    <div class="actions columns-whole"><button>${t("Add them")}</button></div>
  </form>
`)

@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.monitors.ImportPages.ImportView view
@template.part.page(title = t("Add monitors"), request = view.request(), section = "/monitors", content = @`
  <h1>${t("Add monitors")}</h1>
  @template.part.formError(view.form())
  <form method="post" action="/monitors/batch" class="card columns">
    @template.part.csrf(view.request())
    <div class="whole">
      @template.part.field(form = view.form(), name = "urls", type = "lines", label = t("URLs, one a line"),
          placeholder = "example.com", required = true,
          hint = t("A name may follow each, or paste a table with its header. "
              + "Those that are monitored already are skipped."))
    </div>
    @template.part.picker(form = view.form(), name = "tags", label = t("Tags"), from = "tags", open = true)
    @template.part.duration(form = view.form(), name = "interval", label = t("Check every"),
        hint = t("From a minute to 24 hours."))
    <div class="actions whole"><button>${t("Add them")}</button></div>
  </form>
`)

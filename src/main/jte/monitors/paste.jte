@import com.vitrinaengine.web.monitors.EmptyFields
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.monitors.ImportPages.ImportView view
!{var empty = new EmptyFields(view.defaults());}
@template.part.page(t("Add monitors"), view.request(), section = "/monitors", content = @`
  <h1>${t("Add monitors")}</h1>
  @template.part.formError(view.form())
  <form id="paste" method="post" action="/monitors/batch" class="card columns">
    @template.part.csrf(view.request())
    <div class="columns-whole">
      @template.part.field(view.form(), "urls", t("URLs, one a line"), type = "lines", placeholder = "example.com",
          required = true,
          hint = t("A name may stand before or after each URL. You can also paste a table with its header. "
              + "URLs that are monitored already are skipped."))
    </div>
    @template.part.picker(view.form(), "tags", t("Tags"), from = "tags", open = true, hint = empty.meaning("tags"))
    @template.part.duration(view.form(), "interval", t("Check every"),
        hint = empty.hint("interval", t("From a minute to 24 hours.")))
    <div class="actions columns-whole">
      <button>${t("Add them")}</button>
      <button class="button-quiet" name="preview" value="true">${t("Show a preview")}</button>
    </div>
  </form>
  <script src="/assets/import.js" defer></script>
`)

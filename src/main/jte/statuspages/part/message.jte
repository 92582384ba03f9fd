@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.Form form
<div class="columns-whole">
  @template.part.field(form, "message", t("Message"), type = "lines", rows = 4, required = true,
      hint = t("Markdown works: **bold**, lists and [links](https://example.com)."))
</div>

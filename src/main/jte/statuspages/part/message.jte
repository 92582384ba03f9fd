@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.Form form
<div class="whole prose">
  @template.part.field(form = form, name = "message", type = "lines", rows = 4, label = t("Message"), required = true,
      hint = t("Markdown works: **bold**, lists and [links](https://example.com)."))
</div>

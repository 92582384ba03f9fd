@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.PageRequest request
@param com.vitrinaengine.web.Form form
@param String path
@param boolean present
<h2>${t("Logo")}</h2>
<form method="post" action="${path}" enctype="multipart/form-data" class="card stack">
  @template.part.csrf(request)
  @if(present)<img class="logo" src="${path}" alt="${t("Logo")}">@endif
  @template.part.field(form, "file", t("PNG, JPEG or GIF, up to 512 KiB"), type = "file", required = true)
  <div class="actions">
    <button class="button-quiet">${t("Upload")}</button>
    @if(present)<button class="button-quiet" name="remove" value="true" formnovalidate>${t("Remove")}</button>@endif
  </div>
</form>

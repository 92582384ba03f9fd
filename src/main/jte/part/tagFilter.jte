@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.PageRequest request
@param java.util.List<String> tags
@if(!tags.isEmpty() || request.query("tag") != null)
  <input name="tag" class="search-tag" list="tags" value="${request.query("tag")}" placeholder="${t("Any tag")}"
      aria-label="${t("Tag")}" autocomplete="off">
  <datalist id="tags">@for(String tag : tags)<option value="${tag}"></option>@endfor</datalist>
@endif

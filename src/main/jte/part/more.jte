@import com.vitrinaengine.web.PageRequest
@import static com.vitrinaengine.text.Words.t
@param PageRequest request
@param String next
@param String parameter = "cursor"
@if(next != null)
  <p class="pager"><a id="more-${parameter}" href="${request.link(parameter, next)}">${t("Next page")}</a></p>
@endif

@import com.vitrinaengine.web.Visit
@import static com.vitrinaengine.text.Words.t
@param Visit visit
@param String next
@param String parameter = "cursor"
@if(next != null)<p class="more"><a id="more-${parameter}" href="${visit.link(parameter, next)}">${t("Next page")}</a></p>@endif

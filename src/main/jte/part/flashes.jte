@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.PageRequest request
@for(var flash : request.flashes().take())
  <p class="notice ${flash.warning() ? "notice-serious" : "notice-good"}"
      role="status" data-flash>${flash.text()}@for(var link :
      flash.links())${link == flash.links().get(0) ? " " : ", "}<a href="${link.path()}">${link.label()}</a>@endfor@if(
      flash.unlisted() > 0) ${t("and {0} more", flash.unlisted())}@endif</p>
@endfor

@import com.vitrinaengine.core.Text
@import com.vitrinaengine.web.monitors.RemedyPages
@param com.vitrinaengine.web.PageRequest request
@param com.vitrinaengine.monitors.Remedies.Offer offer
@if(offer != null && request.mayEdit() && offer.monitor().workspace() == request.workspace())
  <form method="post" action="/monitors/${offer.monitor().id()}/remedy" class="actions">
    @template.part.csrf(request)
    <input type="hidden" name="remedy" value="${Text.code(offer.remedy())}">
    <input type="hidden" name="url" value="${offer.monitor().spec().url().toString()}">
    <button class="button-quiet">${RemedyPages.label(offer)}</button>
  </form>
@endif

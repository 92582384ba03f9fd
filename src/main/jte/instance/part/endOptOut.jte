@import com.vitrinaengine.web.PageRequest
@import static com.vitrinaengine.text.Words.t
@param PageRequest request
@param String id
@param String verb
<form method="post" action="/opt-outs/${id}/end" class="actions-inline">
  @template.part.csrf(request)
  <input name="reason" required maxlength="1000" placeholder="${t("Reason, for the record")}"
      aria-label="${t("Reason, for the record")}">
  <button class="button-quiet">${verb}</button>
</form>

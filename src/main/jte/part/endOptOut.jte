@import com.vitrinaengine.web.Visit
@import static com.vitrinaengine.text.Words.t
@param Visit visit
@param String id
@param String verb
<form method="post" action="/opt-outs/${id}/end" class="inline">
  @template.part.csrf(visit)
  <input name="reason" required maxlength="1000" placeholder="${t("Reason, for the record")}" aria-label="${t("Reason, for the record")}">
  <button class="quiet">${verb}</button>
</form>

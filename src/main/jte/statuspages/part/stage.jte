@import com.vitrinaengine.core.Text
@import com.vitrinaengine.statuspage.PublicIncident
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.Form form
<div class="field">
  <label for="field-status">${t("State")}</label>
  <select id="field-status" name="status">
    @for(var stage : PublicIncident.Stage.values())
      <option value="${Text.code(stage)}" selected="${form.value("status").equals(Text.code(stage))}">
        ${stage.word()}
      </option>
    @endfor
  </select>
  @template.part.cellError(form, "status")
</div>

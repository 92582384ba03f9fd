@import com.vitrinaengine.core.Text
@import com.vitrinaengine.statuspage.PublicIncident
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.Form form
<div class="field">
  <label for="field-status">${t("State")}</label>
  <select id="field-status" name="status">
    @for(var stage : PublicIncident.Stage.values())
      @template.part.option(Text.code(stage), stage.word(), chosen = form.value("status"))
    @endfor
  </select>
  @template.part.cellError(form, "status")
</div>

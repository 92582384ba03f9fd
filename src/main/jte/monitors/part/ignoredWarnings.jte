@import com.vitrinaengine.check.WarningSettings
@import com.vitrinaengine.core.check.Warning
@import com.vitrinaengine.web.IgnoredWarningBoxes
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.Form form
@param java.util.List<Warning.Code> codes
@if(!codes.isEmpty())
  <fieldset class="field columns-whole">
    <legend>${t(WarningSettings.IGNORE_WARNINGS.label())}</legend>
    @for(Warning.Code code : codes)@template.part.tick(form, IgnoredWarningBoxes.name(code), t(code.title()))@endfor
    <p class="text-muted">${t(WarningSettings.IGNORE_WARNINGS.hint())}</p>
  </fieldset>
@endif

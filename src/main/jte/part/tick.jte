@param com.vitrinaengine.web.Form form
@param String name
@param String label
<input type="hidden" name="${name}" value="false">
<label class="field-choice"><input type="checkbox" name="${name}" value="true" checked="${form.isTicked(name)}">
  ${label}</label>
@if(form.error(name) != null)<p class="text-error" role="alert">${form.error(name)}</p>@endif

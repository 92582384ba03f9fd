@param com.vitrinaengine.web.Form form
@param String name
@param String label
<label class="choice"><input type="checkbox" name="${name}" value="true" checked="${form.isTicked(name)}"> ${label}</label>

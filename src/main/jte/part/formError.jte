@param com.vitrinaengine.web.Form form
@if(form.error("") != null)
  <p class="notice serious" role="alert">${form.error("")}</p>
@endif

@param com.vitrinaengine.web.Form form
@if(form.error("") != null)
  <p class="notice notice-serious" role="alert">${form.error("")}</p>
@endif

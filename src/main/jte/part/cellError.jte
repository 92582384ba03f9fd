@param com.vitrinaengine.web.Form form
@param String name
@if(form.error(name) != null)<small class="text-error text-wraps" role="alert">${form.error(name)}</small>@endif

@param com.vitrinaengine.web.Form form
@param String name
@param String hint
<%-- The line under a field: its error, or else its hint. --%>
@if(form.problem(name) == null)
  <p id="about-${name}" class="text-muted">${hint}</p>
@else
  <p id="about-${name}" class="text-error">@template.part.message(form.problem(name), form = form)</p>
@endif

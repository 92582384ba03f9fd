@param com.vitrinaengine.web.Form form
@param String name
@param String label
@param String type = "text"
@param String hint = null
@param String placeholder = null
@param String autocomplete = "off"
@param boolean required = false
@param String message = null
!{String error = message != null ? message : form.error(name);}
<div class="field">
  <label for="field-${name}">${label}</label>
  <input id="field-${name}" name="${name}" type="${type}" value="${type.equals("password") ? "" : form.value(name)}"
         placeholder="${placeholder}" autocomplete="${autocomplete}" autocapitalize="none" spellcheck="false"
         required="${required}" autofocus="${error != null}" aria-invalid="${error == null ? null : "true"}"
         aria-describedby="${error != null || hint != null ? "about-" + name : null}">
  @if(error != null)
    <p id="about-${name}" class="error">${error}</p>
  @elseif(hint != null)
    <p id="about-${name}" class="hint">${hint}</p>
  @endif
</div>

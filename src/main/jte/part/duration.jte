@import com.vitrinaengine.web.Amount
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.Form form
@param String name
@param String label
@param java.util.List<String> units = java.util.List.of("m", "h")
@param String hint = null
@param boolean required = false
!{String error = form.error(name);}
!{String about = error != null || hint != null ? "about-" + name : null;}
!{Amount amount = Amount.of(form.value(name), units);}
<div class="field">
  <label for="field-${name}">${label}</label>
  <div class="field-amount">
    <input id="field-${name}" name="${name}" value="${amount.number()}" inputmode="decimal" autocomplete="off"
        required="${required}" autofocus="${error != null}" aria-invalid="${error == null ? null : "true"}"
        aria-describedby="${about}">
    <select id="unit-${name}" name="${Amount.UNIT}${name}" aria-label="${t("Unit of {0}", label)}">
      @for(String unit : units)
        <option value="${unit}" selected="${unit.equals(amount.unit())}">${Amount.word(unit)}</option>
      @endfor
    </select>
  </div>
  @if(about != null)
    @template.part.about(form, name, hint)
  @endif
</div>

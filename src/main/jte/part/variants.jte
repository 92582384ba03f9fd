@import com.vitrinaengine.core.input.Option
@import com.vitrinaengine.web.Form
@param Form form
@param String name
@param String label
@param java.util.List<Option> options
@param gg.jte.Content fields
<%-- Radio buttons that decide which fields show. A child with data-for="1 3" goes with the first and third. --%>
<div class="variants columns columns-whole">
  <fieldset id="field-${name}" class="field field-ticks columns-whole">
    <legend>${label}</legend>
    @for(Option option : options)
      <label class="field-choice">
        <input type="radio" name="${Form.controlName(name)}" value="${option.value()}"
            data-variant="${options.indexOf(option) + 1}" checked="${form.value(name).equals(option.value())}">
        ${option.label()}
      </label>
    @endfor
    @if(form.error(name) != null)<p class="text-error" role="alert">${form.error(name)}</p>@endif
  </fieldset>
  ${fields}
</div>

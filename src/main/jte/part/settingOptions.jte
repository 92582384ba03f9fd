@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.Form form
@param com.vitrinaengine.core.input.Setting setting
!{String name = setting.key();}
!{String error = form.error(name);}
!{String about = error != null || !setting.hint().isEmpty() ? "about-" + name : null;}
<div class="field">
  <label for="field-${name}">${t(setting.label())}</label>
  <select id="field-${name}" name="${name}" aria-invalid="${error == null ? null : "true"}" aria-describedby="${about}">
    @for(var option : setting.display().options())
      @template.part.option(option.value(), t(option.label()), chosen = form.value(name))
    @endfor
  </select>
  @if(about != null)
    @template.part.about(form, name, t(setting.hint()))
  @endif
</div>

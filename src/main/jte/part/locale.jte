@import com.vitrinaengine.text.Words
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.Form form
@template.part.zone(form)
<div class="field">
  <label for="field-language">${t("Language")}</label>
  <select id="field-language" name="language">
    @for(String language : Words.languages())
      @template.part.option(language, Words.nameOf(language), chosen = form.value("language"))
    @endfor
  </select>
</div>

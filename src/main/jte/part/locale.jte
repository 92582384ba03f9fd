@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.Form form
@template.part.zone(form)
<div class="field">
  <label for="field-language">${t("Language")}</label>
  <select id="field-language" name="language"><option value="en">English</option><option value="fr" selected="${form.value("language").equals("fr")}">Français</option></select>
</div>

@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.Form form
!{boolean internal = form.value("version").equals("internal");}
<fieldset class="field columns-whole">
  <legend>${t("Version")}</legend>
  <label class="field-choice"><input type="radio" name="version" value="client" checked="${!internal}">
    ${t("For the client: public names, and causes in plain words")}</label>
  <label class="field-choice"><input type="radio" name="version" value="internal" checked="${internal}">
    ${t("Internal: the monitors' names, and what the checks said")}</label>
</fieldset>

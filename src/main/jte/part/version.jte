@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.Form form
<div class="field columns-whole">
  <label for="field-version">${t("Version")}</label>
  <select id="field-version" name="version">
    <option value="client">${t("For the client: public names, and causes in plain words")}</option>
    <option value="internal" selected="${form.value("version").equals("internal")}">
      ${t("Internal: the monitors' names, and what the checks said")}
    </option>
  </select>
</div>

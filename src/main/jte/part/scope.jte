@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.Form form
@param String tagsHint = t("With no monitors and no tags, it covers all.")
@template.part.picker(form, "monitors", t("Monitors"), from = "monitors")
@template.part.picker(form, "tags", t("Tags"), from = "tags", hint = tagsHint)

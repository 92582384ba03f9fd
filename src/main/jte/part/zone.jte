@import com.vitrinaengine.core.input.ZoneNames
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.Form form
@template.part.field(form, "time_zone", t("Time zone"), placeholder = "Europe/Paris", suggestions = ZoneNames.OFFERED)

@import com.vitrinaengine.web.Formats
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.Form form
@template.part.field(form = form, name = "time_zone", label = t("Time zone"), placeholder = "Europe/Paris",
    suggestions = Formats.ZONES)

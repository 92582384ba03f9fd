@import com.vitrinaengine.core.state.State
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.statuspage.StatusPage page
@template.part.state(page.published() ? State.UP : State.PAUSED,
    word = !page.published() ? t("Not published") : page.passwordHash() == null ? t("Public") : t("Behind a password"))

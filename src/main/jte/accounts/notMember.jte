@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.accounts.Workspace own
@template.part.page(t("That cannot be done"), width = "page-narrow", content = @`
  <h1>${t("That cannot be done")}</h1>
  <p>${t("This page belongs to a workspace that was deleted, or of which you are not a member.")}</p>
  <p><a href="/?workspace=${own.id()}">${t("Go to the workspace “{0}”", own.name())}</a></p>
`)

@import static com.vitrinaengine.text.Words.t
@param String address
@template.part.page(t("Single sign-on"), width = "page-narrow", content = @`
  <h1>${t("Single sign-on")}</h1>
  <p><a class="button" href="${address}">${t("Continue")}</a></p>
`)

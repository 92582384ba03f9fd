@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.Form form
@template.part.page(t("One-time code"), width = "page-narrow", content = @`
  <h1>${t("One-time code")}</h1>
  <form method="post" action="/login/code" class="card stack">
    <input type="hidden" name="next" value="${form.value("next")}">
    @template.part.field(form, "code", t("Code"), autocomplete = "one-time-code", required = true,
        hint = t("From your authenticator app, or one of your recovery codes."))
    <div class="actions">
      <button>${t("Log in")}</button>
      <button class="button-quiet" formaction="/logout" formnovalidate>${t("Cancel")}</button>
    </div>
  </form>
  <p class="text-muted">${t("If you have lost both, an administrator of this instance can turn your codes off.")}</p>
`)

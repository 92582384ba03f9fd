@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.PageRequest request
@param String action
@param String verb
<details class="confirm">
  <summary>${verb}</summary>
  <form method="post" action="${action}" class="actions-inline">
    @template.part.csrf(request)
    <input type="password" name="password" autocomplete="current-password" aria-label="${t("Current password")}"
        placeholder="${t("Current password")}" required>
    <button>${t("Continue")}</button>
  </form>
</details>

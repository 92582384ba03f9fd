@import com.vitrinaengine.web.Visit
@import static com.vitrinaengine.text.Words.t
@param Visit visit
@param String action
@param String verb
@param String warning = null
<details class="confirm">
  <summary>${verb}</summary>
  <form method="post" action="${action}">
    @template.part.csrf(visit)
    @if(warning != null)<p>${warning}</p>@endif
    <button class="danger">${t("Yes, I am sure")}</button>
  </form>
</details>

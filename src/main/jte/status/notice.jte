@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.status.PublicPages.NoticeView notice
@template.status.frame(notice.title(), brief = true, content = @`
  <main>
    <h1>${notice.title()}</h1>
    @if(notice.text() != null)<p>${notice.text()}</p>@endif
    @if(notice.button() != null)
      <form method="post">
        @if(notice.askPassword())
          <label for="password">${t("Password")}</label>
          <input id="password" name="password" type="password" autocomplete="current-password" required autofocus>
        @endif
        <button>${notice.button()}</button>
      </form>
    @endif
    @if(notice.back() != null)<p><a href="${notice.back()}">${t("Status page")}</a></p>@endif
  </main>
`)

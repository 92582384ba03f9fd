@import com.vitrinaengine.text.Words
@import com.vitrinaengine.web.bot.BotPage
@import static com.vitrinaengine.text.Words.t
@param BotPage.BotView view
@template.part.page(t("Admit Vitrina to a protected site"), width = "page-reading", content = @`
  <h1>${t("Admit Vitrina to a protected site")}</h1>
  <p>
    ${t("Vitrina sends no password, but its signature can stand in for one. "
        + "Run the gate beside your proxy, naming your own host:")}
  </p>
  <pre>vitrina gate --trust ${view.identity().origin()} --host staging.example.com</pre>
  <p class="notice notice-serious">${t(
      "Anyone who can add a monitor at {0} can then reach the path that you admit, and learn "
      + "what it says by trying rules. Admit only a path that holds no secret and changes nothing.",
      view.host())}</p>
  <p>
    ${t("Then have the proxy ask it for one health path, outside your log-in. Here the application is on port 3000. "
        + "A stranger, or a copy of a request, gets 401.")}
  </p>
  @for(var recipe : BotPage.RECIPES.entrySet())
    <h2>${recipe.getKey()}</h2>
    <pre>${recipe.getValue()}</pre>
  @endfor
  <p><a href="/bot?lang=${Words.language()}">${t("What is VitrinaEngine doing in my log?")}</a></p>
`)

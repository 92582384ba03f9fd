@import com.vitrinaengine.web.bot.BotPage
@param BotPage.View view
@template.part.page(title = view.text("gate.title"), width = "reading", content = @`
  <h1>${view.text("gate.title")}</h1>
  <p>${view.text("gate.how")}</p>
  <pre>vitrina gate --trust ${view.identity().origin()} --host staging.example.com</pre>
  <p class="notice serious">${view.text("gate.warning")}</p>
  <p>${view.text("gate.path")}</p>
  @for(var recipe : BotPage.RECIPES.entrySet())
    <h2>${recipe.getKey()}</h2>
    <pre>${recipe.getValue()}</pre>
  @endfor
  <p><a href="/bot?lang=${view.language()}">${view.text("title")}</a></p>
`)

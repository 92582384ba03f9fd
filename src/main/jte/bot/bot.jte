@import com.vitrinaengine.text.Words
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.bot.BotPage.BotView view
@template.part.page(t("What is VitrinaEngine doing in my log?"), width = "page-reading", aside = @`
  <nav class="topbar-end" aria-label="${t("Language")}">
    @for(String language : Words.languages())
      <a href="/bot?lang=${language}" lang="${language}" hreflang="${language}"
          aria-current="${language.equals(Words.language()) ? "page" : null}">${Words.nameOf(language)}</a>
    @endfor
  </nav>
`, content = @`
  <h1>${t("What is VitrinaEngine doing in my log?")}</h1>
  <p class="text-lead">
    ${t("It is an uptime monitor, run at {0}. Someone asked it to watch one of your pages and to tell them when that "
            + "page stops answering. You can prove that a request came from here, and you can make it stop.",
        view.host())}
  </p>
  <p class="actions">
    <a class="button" href="#stop">${t("Stop the checks")}</a>
    <a class="button button-quiet" href="#verify">${t("Verify a request")}</a>
  </p>

  @template.bot.part.checks()

  @template.bot.part.verify(view)

  @template.bot.part.stop(view)
`)

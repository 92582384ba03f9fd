@import com.vitrinaengine.text.Markdown
@import com.vitrinaengine.web.status.PageStyle
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.status.PageDocuments.SiteView site
@param String title = null
@param gg.jte.Content content
@param gg.jte.Content after = null
!{var page = site.page();}
!{var look = page.appearance();}
@template.status.frame(title = title == null ? page.title() : title + " · " + page.title(),
    feed = site.base() + "/feed.atom", icon = page.hasLogo() ? site.base() + "/logo" : null, style = PageStyle.of(page),
    content = @`
  <header>
    @if(page.hasLogo())<img src="${site.base()}/logo" alt="">@endif
    <h1>@if(title == null)${page.title()}@else<a href="${site.home()}">${page.title()}</a>@endif</h1>
    @if(look.homeUrl() != null)<a class="page-home" href="${look.homeUrl()}"
        target="_top">${t("Back to the site")}</a>@endif
  </header>
  <main>
    <p id="stale" class="card verdict" data-level="partial" role="status" hidden>
      ${t("This page could not be refreshed, and may be out of date.")}
    </p>
    <div id="live">${content}</div>
    ${after}
  </main>
  <footer>
    @if(look.footer() != null)<div class="markdown">$unsafe{Markdown.html(look.footer())}</div>@endif
    <p>
      <a href="${site.base()}/history">${t("Incident history")}</a> ·
      <a href="${site.base()}/feed.atom">Atom</a> ·
      <a href="${site.base()}/summary.json">JSON</a> ·
      ${t("Time zone: {0}.", page.zone().getId())}
    </p>
  </footer>
  $unsafe{"<script type=\"module\">" + PageStyle.SCRIPT + "</script>"}
`)

@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.status.PageDocuments.StatusIncidentView view
!{var page = view.site().page();}
@template.status.site(view.site(), view.incident().title(), content = @`
  <article class="card">
    <h2 class="card-title">${view.incident().title()}</h2>
    @template.status.length(view.incident(), page.zone())
    @template.status.updates(view.incident(), page)
  </article>
  <p class="page-onward"><a href="${view.site().home()}">${t("Current status")}</a></p>
`)

@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.api.Problem problem
!{String title = problem.status() == 404 ? t("Not found")
    : problem.status() < 500 ? t("That cannot be done")
    : t("Something went wrong");}
@template.part.page(title, width = "page-narrow", content = @`
  <h1>${title}</h1>
  <p>${problem.status() == 404 ? t("There is nothing at this address.") : t(problem.detail())}</p>
  <p><a href="/">${t("Home")}</a></p>
`)

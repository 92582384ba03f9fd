@param com.vitrinaengine.api.Problem problem
!{String title = io.javalin.http.HttpStatus.forStatus(problem.status()).getMessage();}
@template.part.page(title = title, width = "narrow", content = @`
  <h1>${title}</h1>
  <p>${problem.status() == 404 ? "There is nothing at this address." : problem.detail()}</p>
  <p><a href="/">Go to the monitors</a></p>
`)

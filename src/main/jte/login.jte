@param com.vitrinaengine.web.AccountPages.LogIn view
@template.part.page(title = "Log in", width = "narrow", content = @`
  @if(view.awaitingSetUp())
    <h1>Not set up yet</h1>
    <p>Open the one-time link that the server printed when it started, to create the administrator.</p>
  @else
    <h1>Log in</h1>
    <form method="post" action="/login" class="card stack">
      @template.part.field(form = view.form(), name = "email", label = "E-mail", type = "email", autocomplete = "username", required = true)
      @template.part.field(form = view.form(), name = "password", label = "Password", type = "password", autocomplete = "current-password", required = true)
      <button>Log in</button>
    </form>
  @endif
  <p class="muted">Found this address in your site's log? <a href="/bot">See what it is and how to stop it.</a></p>
`)

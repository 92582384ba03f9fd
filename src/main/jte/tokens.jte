@import com.vitrinaengine.web.Show
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.TeamPages.TokensView view
!{var visit = view.visit();}
@template.part.page(title = t("Tokens"), visit = visit, content = @`
  <h1>${t("Tokens")}</h1>
  <p class="muted">${t("A token lets a program act in this workspace, with one role, through the")} <a href="/docs/api">API</a>.</p>
  @if(view.created() != null)@template.part.secret(text = t("Copy the token now. It is not shown again."), secret = view.created().secret())@endif
  @if(!view.tokens().isEmpty())
    <ul class="card trouble">
      @for(var token : view.tokens())
        <li>
          <span><b>${token.name()}</b><small>${Show.role(token.role())} · ${token.createdBy()} · @template.part.time(token.createdAt())</small></span>
          @template.part.confirm(visit = visit, action = "/tokens/" + token.id() + "/revoke", verb = t("Revoke"))
        </li>
      @endfor
    </ul>
  @endif
  @template.part.formError(view.form())
  <form method="post" action="/tokens" class="card columns">
    @template.part.csrf(visit)
    @template.part.field(form = view.form(), name = "name", label = t("Name"), placeholder = "prometheus", required = true)
    @template.part.roles(view.form())
    <div class="actions whole"><button>${t("Make a token")}</button></div>
  </form>
`)

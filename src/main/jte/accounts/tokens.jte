@import com.vitrinaengine.accounts.Role
@import com.vitrinaengine.web.Formats
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.accounts.TeamPages.TokensView view
!{var request = view.request();}
@template.part.page(t("Tokens"), request, content = @`
  <h1>${t("Tokens")}</h1>
  <p class="text-muted">
    ${t("A token lets a program act in this workspace, with one role, through the")}
    <a href="/docs/api">API</a>.
    ${t("A token never has more rights than its owner, and stops working when they leave.")}
  </p>
  @if(view.created() != null)
    @template.part.secret(text = t("Copy the token now."), secret = view.created().secret())
  @endif
  @if(!view.tokens().isEmpty())
    <ul class="card list">
      @for(var token : view.tokens())
        <li>
          <span>
            <b>${token.name()}</b>
            @if(token.actsAs() == null)
              <span class="text-error">${t("Stopped")}</span>
            @elseif(token.actsAs() != token.role())
              <span class="tag">${t("now limited to: {0}", Formats.role(token.actsAs()))}</span>
            @endif
            <small>
              ${Formats.role(token.role())} ·
              ${token.owner() == null ? token.createdBy() : token.owner()} ·
              @template.part.time(token.createdAt())
            </small>
          </span>
          <div class="actions">
            @if(request.actor().may(Role.ADMIN) && (token.actsAs() == null || !token.isOwnedBy(request.actor())))
              @template.part.confirm(request, "/tokens/" + token.id() + "/take-over", t("Take over"),
                  warning = t("A token that is taken over keeps its secret, which its maker may still have. "
                      + "Replace it when you can."))
            @endif
            @template.part.confirm(request, "/tokens/" + token.id() + "/revoke", t("Revoke"))
          </div>
        </li>
      @endfor
    </ul>
  @endif
  @template.part.formError(view.form())
  <form method="post" action="/tokens" class="card columns">
    @template.part.csrf(request)
    @template.part.field(view.form(), "name", t("Name"), placeholder = "prometheus", required = true)
    @template.accounts.part.roles(view.form(), request.actor())
    <div class="actions columns-whole"><button>${t("Make a token")}</button></div>
  </form>
`)

@import com.vitrinaengine.web.Formats
@import com.vitrinaengine.web.accounts.TeamPages
@import java.util.stream.Collectors
@import static com.vitrinaengine.text.Words.t
@param TeamPages.RemovalView view
!{var removal = view.removal();}
!{String title = t("Remove {0}", removal.member().email());}
@template.part.page(title, view.request(), content = @`
  <h1>${title}</h1>
  <form method="post" action="/members/${removal.member().id()}/remove" class="card stack">
    @template.part.csrf(view.request())
    <p>${t("They lose access to this workspace at once.")}</p>
    @if(!removal.tokens().isEmpty())
      <fieldset class="field">
        <legend>${t("Their tokens will stop. Tick any that you take over:")}</legend>
        @for(var token : removal.tokens())
          @template.part.tick(view.request().form(), TeamPages.TAKE_OVER + token.id(),
              token.name() + " · " + Formats.role(token.role()))
        @endfor
        <p class="text-muted">
          ${t("A token that is taken over keeps its secret, which its maker may still have. Replace it when you can.")}
        </p>
      </fieldset>
    @endif
    @if(!removal.invitations().isEmpty())
      <p>
        ${t("These invitations will be withdrawn: {0}.",
            removal.invitations().stream().map(it -> it.email()).collect(Collectors.joining(", ")))}
      </p>
    @endif
    @if(!removal.invited().isEmpty())
      <p>
        ${t("These members came in by their invitation, and stay: {0}.",
            removal.invited().stream().map(it -> it.email()).collect(Collectors.joining(", ")))}
      </p>
    @endif
    <div class="actions">
      <button class="button-danger">${t("Remove")}</button>
      <a class="button button-quiet" href="/members">${t("Cancel")}</a>
    </div>
  </form>
`)

@import com.vitrinaengine.accounts.Accounts.ExistingAccount
@import com.vitrinaengine.web.Formats
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.accounts.EntryPages.JoinView view
!{String title = t("Join {0}", view.invitation().workspaceName());}
!{String token = view.form().value("token");}
!{boolean known = view.existingAccount() == ExistingAccount.PROVED;}
@template.part.page(title, width = "page-narrow", content = @`
  <h1>${title}</h1>
  <p class="text-muted">${view.invitation().email()} · ${Formats.role(view.invitation().role())}</p>
  <form method="post" action="/join" class="card stack">
    <input type="hidden" name="token" value="${token}">
    @if(!view.recognised())
      @template.part.field(view.form(), "password",
          label = view.existingAccount() == ExistingAccount.NONE ? t("Choose a password") : t("Password"),
          type = "password", autocomplete = known ? "current-password" : "new-password", required = true,
          hint = known
              ? null
              : view.existingAccount() == ExistingAccount.NONE
              ? t("At least 10 characters.")
              : t("This address has an account here. If it is yours, give its password. "
                  + "If not, choose a new one of at least 10 characters, and you get an account of your own."))
      @if(view.existingAccount() == ExistingAccount.UNPROVED)
        @template.part.tick(view.form(), "existing", t("The account is mine: tell me if the password is wrong"))
      @endif
    @endif
    <div class="actions">
      <button>${t("Join")}</button>
      @if(view.signOn() && !view.recognised())
        <a class="button button-quiet" href="/login/sso?invitation=${token}">${t("Single sign-on")}</a>
      @endif
    </div>
  </form>
`)

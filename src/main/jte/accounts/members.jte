@import com.vitrinaengine.accounts.Role
@import com.vitrinaengine.core.Text
@import com.vitrinaengine.web.Formats
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.accounts.TeamPages.MembersView view
!{var request = view.request();}
@template.part.page(t("Members"), request, content = @`
  <h1>${t("Members")}</h1>
  @if(view.link() != null)
    @template.part.secret(text = t("Send them this link. It works once, for seven days."),
        secret = view.link())
  @endif
  @if(!view.members().isEmpty() || !view.invitations().isEmpty())
    <ul class="card list list-centred">
      @for(var member : view.members())
        <li>
          <b>${member.email()}</b>
          @if(member.isChangeableBy(request.actor()) && member.role() != Role.INSTANCE_ADMIN)
            <div class="actions">
              <form method="post" action="/members/${member.id()}/role" class="actions-inline">
                @template.part.csrf(request)
                <select name="role" aria-label="${t("Role")}">
                  @for(Role role : Role.IN_WORKSPACE)
                    <option value="${Text.code(role)}" selected="${role == member.role()}">
                      ${Formats.role(role)}
                    </option>
                  @endfor
                </select>
                <button class="button-quiet">${t("Save")}</button>
              </form>
              <a class="button button-quiet" href="/members/${member.id()}/remove">${t("Remove")}</a>
            </div>
          @else
            <span class="text-muted">${Formats.role(member.role())}</span>
          @endif
        </li>
      @endfor
      @for(var invitation : view.invitations())
        <li>
          <span>
            ${invitation.email()}
            <span class="tag">${t("invited")}</span>
            <small>${Formats.role(invitation.role())}</small>
          </span>
          @template.part.confirm(request, "/invitations/" + invitation.id() + "/revoke", t("Revoke"))
        </li>
      @endfor
    </ul>
  @endif
  <h2>${t("Invite someone")}</h2>
  @template.part.formError(view.form())
  <form method="post" action="/members" class="card columns">
    @template.part.csrf(request)
    @template.part.field(view.form(), "email", t("E-mail"), type = "email", required = true)
    @template.accounts.part.roles(view.form(), request.actor())
    <div class="actions columns-whole"><button>${t("Make a link")}</button></div>
  </form>
`)

@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.instance.InstancePages.InstanceView view
!{var request = view.request();}
@template.part.page(t("Instance"), request, content = @`
  <div class="heading">
    <h1>${t("Instance")}</h1>
    <a class="button button-quiet" href="/verifiable">${t("Can sites verify this instance?")}</a>
  </div>
  @if(view.link() != null)
    @template.part.secret(
        text = t("Send them this link. It sets their password once, within a day."),
        secret = view.link())
  @endif
  <form method="post" action="/instance" class="card stack">
    @template.part.csrf(request, view.form())
    @template.part.field(view.form(), "contact", t("Contact for site owners (optional)"), type = "email",
        hint = t("Shown publicly on /bot, so that the owners of monitored sites can write to you."))
    @template.part.tick(view.form(), "require_codes", t("Require one-time codes of everyone who logs in by password"))
    <div class="actions"><button>${t("Save")}</button></div>
  </form>
  <h2>${t("Accounts")} <span class="text-muted">${view.accounts().total()}</span></h2>
  <form action="/instance" role="search" class="search">
    <input type="search" name="q" value="${request.query("q")}" placeholder="${t("E-mail")}"
        aria-label="${t("E-mail")}">
    <button class="button-quiet">${t("Search")}</button>
  </form>
  <ul class="card list">
    @for(var it : view.accounts().items())
      !{String path = "/accounts/" + it.id();}
      <li>
        <span>
          <b>${it.email()}</b>
          @if(it.administrator())<span class="tag">${t("Instance administrator")}</span>@endif
          @if(it.disabled())<span class="tag">${t("Disabled")}</span>@endif
          @if(it.codes())<span class="tag">${t("One-time codes")}</span>@endif
          @if(it.signOn())<span class="tag">${t("Single sign-on")}</span>@endif
          <small>
            ${it.workspaces().isEmpty() ? t("No workspace") : String.join(", ", it.workspaces())}
            @if(!it.proved()) · ${t("address not confirmed")}@endif
          </small>
        </span>
        @if(!Long.valueOf(it.serial()).equals(request.actor().account()))
          <div class="actions">
            @if(it.disabled())
              @template.part.button(request, path + "/enable", t("Enable"))
            @else
              @if(it.administrator() || !it.workspaces().isEmpty())
                @template.part.button(request, path + "/reset-link", t("Reset link"))
              @endif
              @if(it.codes())
                @template.part.confirm(request, path + "/remove-codes", t("Turn codes off"),
                    warning = t("First make sure that the request really comes from this person."))
              @endif
              @if(it.administrator())
                @template.part.confirm(request, path + "/demote", t("Demote"),
                    warning = t("They keep only the workspaces that they are a member of."))
              @else
                @template.part.confirm(request, path + "/promote", t("Promote"),
                    warning = t("They will be able to enter every workspace, and to change every account."))
              @endif
              @template.part.confirm(request, path + "/disable", t("Disable"),
                  warning = t("Their sessions, tokens and invitations end in every workspace."))
            @endif
          </div>
        @endif
      </li>
    @else
      <li class="text-muted">${t("Nothing matches.")}</li>
    @endfor
  </ul>
  @if(view.accounts().next() != null)
    <p class="pager">
      <a href="${request.linkTo("/instance", "cursor", view.accounts().next())}">${t("Next page")}</a>
    </p>
  @endif
`)

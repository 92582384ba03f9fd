@import com.vitrinaengine.statuspage.Badge
@import com.vitrinaengine.statuspage.Publisher
@import com.vitrinaengine.core.state.State
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.statuspages.StatusPagePages.One view
!{var request = view.request();}
!{var form = view.form();}
!{var page = view.page().spec();}
!{var services = view.services();}
!{String path = "/status-pages/" + view.page().id();}
!{boolean editable = request.mayEdit() && !view.page().fromConfig();}
@template.part.page(title = page.title(), request = request, section = "/status-pages", content = @`
  <div class="heading">
    <div>
      <h1>${page.title()}</h1>
      <p class="muted">@template.statuspages.part.published(page) · @if(page.published())<a href="${page.domain() == null ? page.address("") : page.address(view.origin())}">${page.address(view.origin())}</a>@else${page.address(view.origin())}@endif</p>
    </div>
    <form method="post" action="${path}/publish" class="actions">
      @template.part.csrf(request)
      @if(view.page().fromConfig())<span class="muted">${t("Set in the config file")}</span>@endif
      <a class="button quiet" href="${path}/preview">${t("Preview")}</a>
      @if(editable)
        <a class="button quiet" href="${path}/settings">${t("Settings")}</a>
        <button class="${page.published() ? "quiet" : null}" name="published" value="${String.valueOf(!page.published())}">${page.published() ? t("Unpublish") : t("Publish")}</button>
      @endif
    </form>
  </div>
  @if(view.page().damaged())<p class="card">@template.part.damaged(view.page())</p>@endif
  @template.part.formError(form)
  <div class="heading"><h2>${t("Incidents")}</h2>@if(request.mayEdit())<a class="button quiet" href="${path}/incidents/new">${t("Write an incident")}</a>@endif</div>
  @if(view.incidents().isEmpty() && view.detected().isEmpty())
    <p class="card muted">${t("Outages show by themselves, without their cause. Write one here to tell people more.")}</p>
  @else
    <ul class="card trouble centred incidents">
      @for(boolean open : java.util.List.of(true, false))
        @for(var it : view.detected())@if(open == (it.endedAt() == null))
          <li>
            <span>@template.part.state(state = open ? State.DOWN : State.UP, word = it.title())<small>${t("Found by the checks")} · @template.part.time(it.startedAt())</small></span>
            @if(request.mayEdit())<a class="${open ? "button" : "button quiet"}" href="${path}/incidents/new?outage=${it.id()}">${t("Take over")}</a>@endif
          </li>
        @endif@endfor
        @for(var it : view.incidents())@if(open == (it.resolvedAt() == null))
          <li>
            <span><a href="${path}/incidents/${it.id()}">${it.title()}</a><small>${it.impact().word()} · @template.part.time(it.startedAt())</small></span>
            @template.part.state(state = open ? State.DOWN : State.UP, word = it.latest().stage().word())
          </li>
        @endif@endfor
      @endfor
    </ul>
  @endif
  <h2>${t("Services")}</h2>
  <form method="post" action="${path}/services" class="card stack">
    @template.part.csrf(request, form)
    @if(!services.isEmpty())
      <div class="scrolls">
        <table class="fields">
          <thead><tr><th>${t("Order")}</th><th>${t("Monitor")}</th><th>${t("Public name")}</th><th>${t("Group")}</th><th>${t("Remove")}</th></tr></thead>
          <tbody>
          @for(int i = 0; i < services.size(); i++)
            !{var it = services.get(i);}
            <tr>
              <td><input class="short" name="place:${it.monitor()}" value="${form.value("place:" + it.monitor())}" inputmode="numeric" aria-label="${t("Order")}" disabled="${!editable}"></td>
              <td><a href="/monitors/${it.monitor()}">${view.labels().get(it.monitor())}</a></td>
              <td><input name="name:${it.monitor()}" value="${form.value("name:" + it.monitor())}" aria-label="${t("Public name")}" required disabled="${!editable}">@template.part.cellError(form, "name:" + it.monitor())</td>
              <td><input name="group:${it.monitor()}" value="${form.value("group:" + it.monitor())}" aria-label="${t("Group")}" disabled="${!editable}">@template.part.cellError(form, "group:" + it.monitor())</td>
              <td><input type="checkbox" name="remove:${it.monitor()}" value="true" checked="${form.isTicked("remove:" + it.monitor())}" aria-label="${t("Remove")}" disabled="${!editable}"></td>
            </tr>
          @endfor
          </tbody>
        </table>
      </div>
    @endif
    @if(editable)
      <div class="columns spacious">
        @template.part.picker(form = form, name = "monitors", label = t("Add monitors"), from = "monitors")
        @template.part.picker(form = form, name = "add_tags", label = t("Or all with a tag"), from = "tags")
      </div>
      <button>${t("Save")}</button>
    @elseif(services.isEmpty())
      <span class="muted">${t("None so far.")}</span>
    @endif
  </form>
  @if(view.shown().size() > services.size())
    <p class="muted">${t("{0}: {1}", t("Shown by their tags"), String.join(", ", view.shown().stream().filter(it -> !services.contains(it)).map(it -> it.name()).toList()))}</p>
  @endif
  @if(request.mayEdit())@template.part.logo(request, form, path + "/logo", view.hasLogo())@endif

  @if(page.published() && page.passwordHash() == null && !view.shown().isEmpty())
    <h2>${t("Badges")}</h2>
    <ul class="card trouble">
      @for(var it : view.shown())
        <li>
          <span>${it.name()}</span>
          <span class="actions">@for(String kind : Badge.KINDS)!{String badge = "/badge/" + Publisher.key(view.page(), it.monitor()) + "/" + kind + ".svg";}<a href="${page.address(view.origin()) + badge}"><img src="/status/${page.slug() + badge}" alt="${kind}" height="20" loading="lazy"></a>@endfor</span>
        </li>
      @endfor
    </ul>
  @endif

  @if(request.mayEdit() && view.subscribers().total() > 0)
    <h2>${t("Subscribers")} <span class="muted">${view.subscribers().total()}</span></h2>
    <ul class="card trouble">
      @for(var it : view.subscribers().items())
        <li><span>${it.email()} @if(!it.confirmed())<span class="tag">${t("not confirmed")}</span>@endif @if(it.suspended())<span class="tag">${t("not mailed until they subscribe with the present password")}</span>@endif</span>@template.part.confirm(request = request, action = path + "/subscribers/" + it.id() + "/delete", verb = t("Remove"))</li>
      @endfor
    </ul>
    @template.part.more(request = request, next = view.subscribers().next())
  @endif
`)

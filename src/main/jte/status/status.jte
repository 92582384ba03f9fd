@import com.vitrinaengine.core.Text
@import com.vitrinaengine.statuspage.Snapshot
@import com.vitrinaengine.text.Units
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.status.PageDocuments.SiteView view
!{Snapshot page = view.page();}
!{var zone = page.zone();}
!{var past = page.resolved().stream().limit(10).toList();}
@template.status.site(view, content = @`
  <div class="card line verdict" data-level="${Text.code(page.level())}">
    <span class="level" data-level="${Text.code(page.level())}">${page.level().headline()}</span>
    <small>${Units.moment(page.at(), zone)}</small>
  </div>
  @if(page.banner() != null)<p class="card text-lines">${page.banner()}</p>@endif
  @if(!page.current().isEmpty())
    <h2>${t("Current incidents")}</h2>
    <div class="card card-list">
      @for(var incident : page.current())
        <article>
          <h3><a href="${view.base()}/${incident.path()}">${incident.title()}</a></h3>
          @template.status.updates(incident, page)
        </article>
      @endfor
    </div>
  @endif
  @template.status.maintenance(view)
  @template.status.services(view)
  <h2>${t("Past incidents")}</h2>
  @if(page.resolved().isEmpty())
    <p class="text-muted">${t("None in the last {0} days.", Snapshot.DAYS)}</p>
  @else
    <div class="card card-list">
      @for(var incident : past)
        <details id="i${incident.id()}">
          <summary><h3>${incident.title()}</h3> @template.status.length(incident, zone)</summary>
          @template.status.updates(incident, page)
          <p><small><a href="${view.base()}/${incident.path()}">${t("Link to this incident")}</a></small></p>
        </details>
      @endfor
    </div>
  @endif
  <p class="page-onward">
    @if(past.size() < page.resolved().size())${t("These are the latest {0}.", past.size())} @endif
    <a href="${view.base()}/history">${t("All incidents, by month")}</a>
  </p>
`, after = @`
  @if(page.takesSubscribers())
    <h2>${t("Get news by e-mail")}</h2>
    <form method="post" action="${view.base()}/subscribe">
      <input name="email" type="email" autocomplete="email" aria-label="${t("E-mail")}" placeholder="${t("E-mail")}"
          required>
      <button disabled="${view.preview()}">${t("Subscribe")}</button>
    </form>
  @endif
`)

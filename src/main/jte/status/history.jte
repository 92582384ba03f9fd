@import com.vitrinaengine.core.Text
@import com.vitrinaengine.statuspage.Level
@import com.vitrinaengine.statuspage.Publisher
@import com.vitrinaengine.text.Units
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.status.PageDocuments.HistoryView view
!{var page = view.site().page();}
!{String base = view.site().base();}
!{var month = view.history().month();}
!{var incidents = view.history().incidents();}
@template.status.site(view.site(), t("Incident history"), content = @`
  <h2>${t("Incident history")} · ${Units.month(month)}</h2>
  @if(incidents.isEmpty())
    <p class="card text-muted">${t("There was no incident.")}</p>
  @else
    <div class="card card-list">
      @for(var incident : incidents)
        <article>
          <div class="line">
            <h3><a href="${base}/${incident.path()}">${incident.title()}</a></h3>
            @if(incident.written())
              <span class="level level-small"
                  data-level="${Text.code(Level.of(incident.impact()))}">${incident.impact().word()}</span>
            @endif
          </div>
          @template.status.length(incident, page.zone())
        </article>
      @endfor
    </div>
    @if(incidents.size() == Publisher.MonthHistory.LIMIT)
      <p class="text-muted">${t("These are the latest {0}.", incidents.size())}</p>
    @endif
  @endif
  <nav class="line page-onward">
    <span>
      @if(page.hasHistoryOf(month.minusMonths(1)))
        <a href="${base}/history/${month.minusMonths(1).toString()}" rel="prev">←
          ${Units.month(month.minusMonths(1))}</a>
      @endif
    </span>
    <a href="${view.site().home()}">${t("Current status")}</a>
    <span>
      @if(page.hasHistoryOf(month.plusMonths(1)))
        <a href="${base}/history/${month.plusMonths(1).toString()}" rel="next">${Units.month(month.plusMonths(1))} →</a>
      @endif
    </span>
  </nav>
`)

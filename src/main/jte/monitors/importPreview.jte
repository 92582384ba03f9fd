@import com.vitrinaengine.core.Durations
@import com.vitrinaengine.importer.translation.ImportNote
@import com.vitrinaengine.web.Formats
@import static com.vitrinaengine.text.Words.n
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.monitors.ImportPages.PreviewView view
!{var plan = view.plan();}
!{var monitors = view.monitors();}
@template.part.page(t("Import"), view.request(), section = "/monitors", content = @`
  <div class="heading">
    <div>
      <h1>
        ${view.addsAnything()
            ? n(view.added(), "{0} monitor will be added", "{0} monitors will be added")
            : t("There is nothing to add")}
      </h1>
      <p class="text-muted">${t("Read as {0}. Nothing has been changed yet.", t(plan.format()))}</p>
    </div>
    <form method="post" action="/import/apply" class="actions">
      @template.part.csrf(view.request())
      <input type="hidden" name="sealed" value="${view.sealed()}">
      <a class="button button-quiet" href="${view.back()}">${t("Cancel")}</a>
      @if(view.addsAnything())<button>${t("Import")}</button>@endif
    </form>
  </div>
  @template.monitors.part.importCauses(view)
  @if(!view.others().isEmpty())
    <h2>${t("Also added")}</h2>
    <p class="card">
      @for(var note : view.others())<span
          class="text-pair"><b>${note.kind().equals("data") ? t("History") : note.name()}</b>
        <span class="text-muted">${t(note.kind())}</span></span>@endfor
    </p>
  @endif
  @if(!monitors.isEmpty())
    <h2>${t("Monitors")}</h2>
    <div class="card card-flush">
      <table>
        <thead>
          <tr><th>${t("Monitor")}</th><th class="phone-hidden">${t("Tags")}</th><th
              class="text-number">${t("Interval")}</th></tr>
        </thead>
        <tbody>
          @for(var row : monitors)
            <tr>
              <td class="table-prose">
                <b>${row.spec().name()}</b>@if(row.spec().paused())<span class="tag">${t("Paused")}</span>@endif
                <small>${Formats.target(row.spec())}</small>
                <small class="phone-only">${String.join(" · ", row.spec().tags())}</small>
                @if(row.note().disposition() == ImportNote.Disposition.SKIPPED)
                  <small><b>${t("Skipped")}</b> ${t(row.note().reasons())}</small>
                @endif
              </td>
              <td class="phone-hidden">@for(String tag : row.spec().tags())<span class="tag">${tag}</span>@endfor</td>
              <td class="text-number">
                ${row.spec().url().url() == null ? "–" : Durations.format(row.spec().interval())}
              </td>
            </tr>
          @endfor
        </tbody>
      </table>
    </div>
    @if(monitors.size() < plan.config().monitors().size())
      <p class="notice">${t("The first {0} are shown. The command vitrina import lists all.", monitors.size())}</p>
    @endif
  @endif
`)

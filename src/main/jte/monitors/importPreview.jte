@import com.google.common.collect.Lists
@import com.vitrinaengine.web.TypedSecrets
@import com.vitrinaengine.web.monitors.ImportPreview
@import static com.vitrinaengine.text.Words.n
@import static com.vitrinaengine.text.Words.t
@param ImportPreview view
!{var request = view.request();}
!{var plan = view.plan();}
!{var rows = view.rows();}
!{boolean choice = view.offersChoice() && view.added() > 0;}
!{String one = n(1, "{0} monitor will be added", "{0} monitors will be added");}
!{String other = n(2, "{0} monitor will be added", "{0} monitors will be added");}
@template.part.page(t("Import"), request, section = "/monitors", content = @`
  <form id="preview" method="post" action="/import/apply" autocomplete="off" data-keeps-ticks>
    @template.part.csrf(request)
    <input type="hidden" name="sealed" value="${view.sealed()}">
    @if(choice)<input type="hidden" name="${ImportPreview.LISTED}" value="${rows.size()}">@endif
    <div class="heading">
      <div>
        <h1 data-count="${choice ? String.valueOf(view.added()) : null}" data-one="${one}" data-other="${other}">
          ${view.addsAnything()
              ? n(view.added(), "{0} monitor will be added", "{0} monitors will be added")
              : t("There is nothing to add")}
        </h1>
        <p class="text-muted">
          ${t("Read as {0}. Nothing has been changed yet.", t(plan.format()))}
          @if(choice)${t("Untick a monitor to leave it out.")}@endif
        </p>
      </div>
      <div class="actions">
        @if(view.pasted() == null)
          <a class="button button-quiet" href="/import">${t("Cancel")}</a>
        @else
          <button class="button-quiet" form="cancel">${t("Cancel")}</button>
        @endif
        @if(view.addsAnything())<button>${t("Import")}</button>@endif
      </div>
    </div>
    @template.monitors.part.importCauses(plan)
    @if(!view.others().isEmpty())
      <h2>${t("Also added")}</h2>
      <p class="card">
        @for(var note : view.others())<span class="text-pair"><b>${ImportPreview.nameOf(note)}</b>
          <span class="text-muted">${t(note.kind())}</span></span>@endfor
      </p>
    @endif
    @if(!rows.isEmpty())
      <h2>${t("Monitors")}</h2>
      @if(rows.size() < plan.config().monitors().size())
        <p class="notice">${t("Only the first {0} are listed here. The rest are imported too.", rows.size())}</p>
      @endif
      @for(var part : Lists.partition(rows, ImportPreview.ROWS_A_TABLE))
        @if(part.get(0).position() == 0)
          @template.monitors.part.previewRows(part, choice)
        @else
          <details>
            <summary>${t("Monitors")} ${part.get(0).position() + 1}–${part.get(0).position() + part.size()}</summary>
            @template.monitors.part.previewRows(part, choice)
          </details>
        @endif
      @endfor
      @if(choice && rows.size() > 10)<div class="actions"><button>${t("Import")}</button></div>@endif
    @endif
  </form>
  @if(view.pasted() != null)
    <form id="cancel" method="post" action="/monitors/batch/edit">
      @template.part.csrf(request)
      <input type="hidden" name="${TypedSecrets.KEPT}urls" value="${view.pasted()}">
      <input type="hidden" name="tags" value="${request.form().value("tags")}">
      <input type="hidden" name="interval" value="${request.form().value("interval")}">
    </form>
  @endif
  <script src="/assets/import.js" defer></script>
  <script src="/assets/ticks.js" defer></script>
`)

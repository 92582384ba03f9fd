@import com.vitrinaengine.importer.translation.ImportNote
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.monitors.ImportPages.PreviewView view
!{var plan = view.plan();}
@for(var impact : ImportNote.Impact.values())
  !{var causes = plan.causes(impact);}
  @if(!causes.isEmpty())
    <h2>
      ${switch (impact) {
          case LOST_ALERTS -> t("Alerts that may not arrive");
          case LOST_CHECKS -> t("Checks that are lost, or need your attention");
          case OTHER -> t("Other changes");
      }}
    </h2>
    <ul class="card list list-dense">
      @for(var cause : causes.subList(0, Math.min(200, causes.size())))
        !{var first = cause.first();}
        <li>
          <details>
            <summary>
              @if(first.disposition() == ImportNote.Disposition.REFUSED)<b class="text-error">${t("Left out")}</b>@endif
              ${cause.varies() ? t("For example:") : ""} ${t(cause.remark().text())}
              <span class="text-muted">${cause.notes().size() == 1
                  ? t(first.label())
                  : t(first.kind()) + " × " + cause.notes().size()}</span>
            </summary>
            !{var labels = cause.notes().stream().limit(500).map(note -> t(note.label())).toList();}
            <p>${t(first.kind())}: ${String.join(", ", labels)}${cause.notes().size() > 500 ? ", …" : ""}</p>
          </details>
        </li>
      @endfor
    </ul>
  @endif
@endfor

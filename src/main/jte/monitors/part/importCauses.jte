@import com.vitrinaengine.importer.translation.ImportNote
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.importer.translation.ImportPlan plan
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
        !{boolean refused = first.disposition() == ImportNote.Disposition.REFUSED;}
        <li>
          <details open="${cause.notes().size() > 1 && cause.notes().size() <= (refused ? 20 : 5)}">
            <summary>
              @if(refused)<b class="text-error">${t("Left out")}</b>@endif
              ${cause.varies() ? t("For example:") : ""} ${t(cause.remark().text())}
              <span class="text-muted">${cause.notes().size() == 1
                  ? t(first.label())
                  : t(first.kind()) + " × " + cause.notes().size()}</span>
            </summary>
            @for(var note : cause.notes().subList(0, Math.min(1000, cause.notes().size())))
              <p>${t(note.label())}</p>
            @endfor
            @if(cause.notes().size() > 1000)<p>${t("and {0} more", cause.notes().size() - 1000)}</p>@endif
          </details>
        </li>
      @endfor
    </ul>
  @endif
@endfor

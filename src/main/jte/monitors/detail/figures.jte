@import com.vitrinaengine.text.Units
@import com.vitrinaengine.web.Formats
@import com.vitrinaengine.web.monitors.MonitorPages
@import java.time.Duration
@import static com.vitrinaengine.text.Words.t
@param MonitorPages.MonitorView view
!{var request = view.request();}
!{var now = request.now();}
!{var panel = view.panel();}
<dl class="figures">
  <div>
    <dt>${panel.figure().label()}</dt>
    <dd>
      ${panel.figure().value()}@if(panel.figure().note() != null)<small>${panel.figure().note()}</small>@endif
    </dd>
  </div>
  @for(int i = 0; i < view.uptimes().size(); i++)
    !{int days = MonitorPages.UPTIME_DAYS.get(i);}
    <div>
      <dt>${i == 0 ? t("Uptime, 24 hours") : t("{0} days", days)}</dt>
      <dd>
        ${Units.percent(view.uptimes().get(i))}<small>${Formats.uptimeNote(view.uptimes().get(i), days)}</small>
      </dd>
    </div>
  @endfor
  !{Long countdown = view.nextCheck() == null ? null : Duration.between(now, view.nextCheck()).toMillis();}
  <div>
    <dt>${panel.nextCheckLabel()}</dt>
    <dd data-countdown="${countdown}">
      ${view.nextCheck() == null ? "–" : Units.between(now, view.nextCheck())}
    </dd>
  </div>
</dl>
<div class="strip strip-days" role="img"
    aria-label="${Formats.uptimeOver(view.uptimes().get(view.uptimes().size() - 1), view.days().size())}">
  @for(var day : view.days())
    <i data-state="${Formats.barState(day.uptime())}"
        title="${Units.day(day.date())} · ${Formats.day(day.uptime())}"></i>
  @endfor
</div>
<small class="axis"><span>${t("{0} days ago", view.days().size())}</span><span>${t("Today")}</span></small>
@if(view.importedUntil() != null)
  <p>
    <small>
      ${t("Uptime and incidents were imported from another tool, up to")}
      @template.part.time(view.importedUntil())
    </small>
  </p>
@endif

@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.heartbeats.PingUrlPages.Card card
!{var recipes = card.recipes();}
!{String path = "/monitors/" + card.monitorId() + "/ping-url";}
<details class="card" open="${card.open()}">
  <summary><b>${t("Ping URL, and lines to paste")}</b></summary>
  <div>
    <p>
      ${t("The job calls this secret URL when it ends. "
          + "Add /start when it begins, and /fail or its exit status when it fails.")}
      @if(card.postOnly())${t("Only POST requests count.")}@endif
    </p>
    <pre>${recipes.url()}</pre>
    <p>${t("Put your command in place of your-job. If Vitrina is off, the job still runs, "
        + "and its result is sent again for five minutes.")}</p>
    <h3>cron</h3>
    <pre>${recipes.cron()}</pre>
    <p class="text-muted">
      @if(!recipes.cronHasSchedule())
        ${t("Cron cannot run a job at exactly these times, so this line has no schedule. "
            + "Run it from the job's own scheduler, or use the timer below.")}
      @else
        @if(recipes.cronZone() != null)
          ${t("Cron goes by its machine's time zone, which must be {0}.", recipes.cronZone())}
        @elseif(recipes.cronShiftsWithTheClocks())
          ${t("If the machine's clocks go back in autumn, one run comes an hour late. "
              + "To expect that, give this monitor the line's schedule in place of its period.")}
        @endif
        ${t("In a crontab, put a backslash before each % of your command.")}
      @endif
    </p>
    <h3>systemd</h3>
    <pre># your-job.service
${recipes.systemdService()}</pre>
    <pre># your-job.timer
${recipes.systemdTimer()}</pre>
    <h3>PowerShell</h3>
    <pre>${recipes.powerShell()}</pre>
    <p><a href="${path}">${t("Keep a URL that the job already calls")}</a></p>
    @template.part.confirm(card.request(), path, t("Replace the URL"),
        warning = t("The old URL stops working at once. Every script that uses it must be changed."))
  </div>
</details>

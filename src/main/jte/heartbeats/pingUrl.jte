@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.heartbeats.HeartbeatService.PingUrlCard card
!{String url = card.url();}
!{String curl = "curl -fsS -m 10 --retry 5";}
<details class="card" open="${card.open()}">
  <summary><b>${t("Ping URL, and lines to paste")}</b></summary>
  <div>
    <p>
      ${t("The job calls this secret URL when it ends. "
          + "Add /start when it begins, and /fail or its exit status when it fails.")}
    </p>
    <pre>${url}</pre>
    <h3>cron</h3>
    <pre>30 2 * * * U=${url}; ${curl} -o /dev/null $U/start; your-job; ${curl} -o /dev/null $U/$?</pre>
    <h3>systemd</h3>
    <pre>[Service]
Type=oneshot
ExecStartPre=-/usr/bin/${curl} ${url}/start
ExecStart=/path/to/your-job
ExecStopPost=-/usr/bin/${curl} ${url}/${"${SERVICE_RESULT}"}</pre>
    <h3>PowerShell</h3>
    <pre>$u = '${url}'
try { Invoke-RestMethod "$u/start" -TimeoutSec 10 } catch {}
&amp; your-job.exe
Invoke-RestMethod "$u/$LASTEXITCODE" -TimeoutSec 10</pre>
    @template.part.confirm(card.request(), "/monitors/" + card.monitorId() + "/ping-url", t("Replace the URL"),
        warning = t("The old URL stops working at once. Every script that uses it must be changed."))
  </div>
</details>

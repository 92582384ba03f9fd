@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.monitors.ImportPages.ImportView view
@template.part.page(t("Import"), view.request(), section = "/monitors", content = @`
  <h1>${t("Import")}</h1>
  <p class="text-muted">${t("You see what would be kept, changed or refused before anything is added.")}</p>
  @template.part.formError(view.form())
  <form method="post" action="/import" enctype="multipart/form-data" class="card stack">
    @template.part.csrf(view.request())
    @template.part.field(view.form(), "file", t("File"), type = "file", required = true)
    @template.part.field(view.form(), "ping_key", t("Ping key of Healthchecks (optional)"), type = "secret",
        hint = t("Only for jobs that call /PING-KEY/SLUG. Their heartbeats get those URLs in place of their UUIDs."))
    <div class="actions"><button>${t("Show a preview")}</button></div>
  </form>
  <div class="card card-flush">
    <table>
      <thead><tr><th>${t("From")}</th><th>${t("File")}</th></tr></thead>
      <tbody>
        <tr>
          <td>Uptime Kuma</td>
          <td class="table-prose">
            ${t("kuma.db from its data folder, or a JSON backup. "
                + "Stop Kuma before you copy kuma.db, or it may lack the latest changes.")}
          </td>
        </tr>
        <tr><td>Gatus</td><td
            class="table-prose">${t("config.yaml, or the Kubernetes or Helm file that holds it.")}</td></tr>
        <tr>
          <td>Healthchecks</td>
          <td class="table-prose">${t("The answer to GET /api/v3/checks/, asked with a key that may write.")}</td>
        </tr>
        <tr>
          <td>Prometheus</td>
          <td class="table-prose">
            ${t("prometheus.yml with blackbox targets. "
                + "The command vitrina import also reads the rules in blackbox.yml.")}
          </td>
        </tr>
        <tr><td>UptimeRobot</td><td class="table-prose">${t("Its CSV export.")}</td></tr>
        <tr>
          <td>${t("A spreadsheet")}</td>
          <td class="table-prose">
            ${t("CSV with a column named url, or with domains and their expiry dates. "
                + "Or a text file with one URL a line.")}
          </td>
        </tr>
        <tr><td>Vitrina</td><td class="table-prose">${t("A config file or an export.")}</td></tr>
      </tbody>
    </table>
  </div>
`)

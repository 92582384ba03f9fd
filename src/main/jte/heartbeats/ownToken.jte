@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.heartbeats.PingUrlPages.OwnTokenView view
!{String path = "/monitors/" + view.monitor().id();}
@template.part.page(t("Ping URL"), view.request(), section = "/monitors", content = @`
  <h1><a href="${path}">${view.monitor().spec().name()}</a> · ${t("Ping URL")}</h1>
  <p class="text-muted">
    ${t("A job that comes from Healthchecks or Uptime Kuma can keep the end of its URL, and change only the host. "
        + "This heartbeat's present URL stops at once.")}
  </p>
  @template.part.formError(view.form())
  <form method="post" action="${path}/ping-url" class="card stack">
    @template.part.csrf(view.request())
    @template.part.field(view.form(), "token", t("End of the URL"), required = true,
        hint = t("A UUID, a push token, or a ping key and a slug, like KEY/nightly-backup."))
    <div class="actions">
      <button>${t("Replace the URL")}</button><a class="button button-quiet" href="${path}">${t("Cancel")}</a>
    </div>
  </form>
`)

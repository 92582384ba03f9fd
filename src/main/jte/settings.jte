@param com.vitrinaengine.web.MonitorPages.Settings view
!{var form = view.form();}
!{String path = "/monitors/" + view.monitor().id();}
@template.part.page(title = "Settings of " + view.monitor().spec().name(), visit = view.visit(), section = "monitors", content = @`
  <h1>Settings of <a href="${path}">${view.monitor().spec().name()}</a></h1>
  @template.part.formError(form)
  <form method="post" action="${path}/settings" class="card columns">
    @template.part.csrf(view.visit())
    @template.part.field(form = form, name = "name", label = "Name", required = true)
    @template.part.field(form = form, name = "url", label = "URL", required = true)
    @template.part.field(form = form, name = "interval", label = "Check every", hint = "Whole minutes, from 1m to 24h.")
    @template.part.field(form = form, name = "confirm_after", label = "Down after", hint = "Failed checks in a row.")
    @template.part.field(form = form, name = "timeout", label = "Timeout", hint = "At most 45s.")
    @template.part.field(form = form, name = "expect_status", label = "Expected status", hint = "Codes and ranges, like 200-299,401.")
    @template.part.field(form = form, name = "contains", label = "The page must contain")
    @template.part.field(form = form, name = "not_contains", label = "The page must not contain")
    @template.part.field(form = form, name = "locations", label = "Check only from", hint = "Names of probes, parted by commas. Empty means all; the server's own is local.")
    <div class="field whole">
      <input type="hidden" name="verify_tls" value="false">
      <label class="choice"><input type="checkbox" name="verify_tls" value="true" checked="${form.value("verify_tls").equals("true")}"> Verify the certificate</label>
    </div>
    <div class="actions whole"><button>Save</button><a class="button quiet" href="${path}">Cancel</a></div>
  </form>
  <details class="card">
    <summary>Delete this monitor</summary>
    <form method="post" action="${path}/delete" class="stack">
      @template.part.csrf(view.visit())
      <p>Its results, uptime and incidents are erased for good. To keep them, pause it instead.</p>
      <button class="danger">Delete it and its history</button>
    </form>
  </details>
`)

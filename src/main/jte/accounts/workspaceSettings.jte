@import com.vitrinaengine.check.CheckKinds
@import com.vitrinaengine.core.check.Warning
@import com.vitrinaengine.monitors.spec.MonitorDefaults
@import java.util.List
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.accounts.SettingsPage.WorkspaceSettingsView view
!{var request = view.request();}
!{var form = view.form();}
!{boolean locked = !request.mayEdit() || view.defaultsFromConfig();}
@template.part.page(t("Workspace settings"), request, content = @`
  <h1>${request.currentWorkspace().name()} · ${t("Settings")}</h1>
  @template.part.formError(form)
  <form method="post" action="/settings">
    @template.part.csrf(request, form)
    <fieldset class="card columns" disabled="${!request.mayEdit()}">
      @if(request.actor().administrator())
        <div class="columns-whole">@template.part.field(form, "name", t("Name"), required = true)</div>
      @endif
      @template.part.locale(form)
      <p class="columns-whole text-muted">${t("Alerts and reports use this language and time zone. "
          + "New maintenance windows and status pages start with them.")}</p>
    </fieldset>
    <h2>${t("Rules for all web monitors")}</h2>
    <p class="text-muted">
      ${t("These rules are checked in addition to each monitor's own, from its next check.")}
      @if(view.defaultsFromConfig())<b>${t("Set in the config file")}</b>@endif
    </p>
    <fieldset class="card columns" disabled="${locked}">
      @for(String key : MonitorDefaults.RULES)@template.monitors.part.setting(form, CheckKinds.SETTINGS.get(key))@endfor
      @template.monitors.part.setting(form, CheckKinds.SETTINGS.get("ignore_case"))
      @template.part.picker(form, "except_tags", t("Except monitors tagged"), from = "tags", open = true)
    </fieldset>
    <h2>${t("Warnings of all monitors")}</h2>
    <fieldset class="card columns" disabled="${locked}">
      @template.monitors.part.ignoredWarnings(form, List.of(Warning.Code.values()))
    </fieldset>
    <h2>${t("Starting values for new monitors")}</h2>
    <p class="text-muted">
      ${t(
        "These values fill the fields that are left empty when a monitor is added. Existing monitors are not changed.")}
    </p>
    <fieldset class="card columns" disabled="${locked}">
      @template.part.duration(form, "interval", t("Check every"), hint = t("From a minute to 24 hours."))
      @template.part.field(form, "confirm_after", t("Down after"),
          hint = t("Failed checks in a row. Empty means 2, or 1 with an interval above 5 minutes."))
      @template.part.duration(form, "slow_after", t("Slow after"), units = List.of("s", "ms"),
          hint = t("Empty means never."))
      @for(String key : List.of("timeout", "expect_status", "accept_language"))
        @template.monitors.part.setting(form, CheckKinds.SETTINGS.get(key))
      @endfor
      @template.part.picker(form, "tags", t("Tags"), from = "tags", open = true)
      @template.monitors.part.setting(form, CheckKinds.SETTINGS.get("verify_tls"))
    </fieldset>
    @if(request.mayEdit())<div class="actions"><button>${t("Save")}</button></div>@endif
  </form>
`)

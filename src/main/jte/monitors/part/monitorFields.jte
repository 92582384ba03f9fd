@import com.vitrinaengine.check.ActiveKind
@import com.vitrinaengine.web.monitors.MonitorForm
@import com.vitrinaengine.web.monitors.MonitorForm.FormSection
@import java.util.List
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.Form form
@param com.vitrinaengine.check.CheckKind kind
@param com.vitrinaengine.web.monitors.EmptyFields empty
@param gg.jte.Content naming
@param gg.jte.Content howSoon = null
!{boolean scheduled = kind instanceof ActiveKind;}
<div class="card columns">
  ${naming}
  @if(scheduled)
    @template.part.duration(form, "interval", t("Check every"),
        hint = empty.hint("interval", t("From a minute to 24 hours.")))
  @endif
  @for(var setting : FormSection.ESSENTIALS.settings(kind))@template.monitors.part.setting(form, setting, empty)@endfor
  @template.part.picker(form, "tags", t("Tags"), from = "tags", open = true)
  @template.part.field(form, "public_name", t("{0} (optional)", t("Public name")),
      hint = t("The name that clients see, in reports and on a status page that lists one of this monitor's tags."))
  ${howSoon}
</div>
@for(FormSection section : List.of(FormSection.RULES, FormSection.ALERTS, FormSection.ORIGIN))
  @if(section == FormSection.ALERTS || !section.settings(kind).isEmpty()
      || (section == FormSection.ORIGIN && scheduled))
    !{long set = section.countSet(kind, form);}
    <details class="card fold" open="${form.hasErrorIn(section.fields(kind))}">
      <summary>
        <b>${section == FormSection.RULES ? t("Rules")
            : section == FormSection.ALERTS ? t("Alerts")
            : t("Location and connection")}</b>
        @if(set > 0) <span class="tag">${t("{0} set", set)}</span>@endif
      </summary>
      <div class="columns">
        @if(section == FormSection.ALERTS)
          <div>
            @template.part.picker(form, "channels", t("Tell only these channels"), from = "channels",
                hint = t("Empty means all. Escalation still applies."))
            @template.part.tick(form, MonitorForm.SILENT, t("Tell no channel"))
          </div>
          @template.part.picker(form, "depends_on", t("Depends on"), from = "monitors",
              hint = t("While a monitor named here is down, "
                  + "channels that were told so are not also told of this monitor's outage."))
          @if(scheduled)
            @template.part.field(form, "confirm_after", t("Down after"),
                hint = empty.hasDefault("confirm_after")
                    ? empty.hint("confirm_after", t("Failed checks in a row."))
                    : t("Failed checks in a row. Empty means 2, or 1 with an interval above 5 minutes."))
            @template.part.duration(form, "slow_after", t("Slow after"), units = List.of("s", "ms"),
                hint = empty.hasDefault("slow_after") ? empty.hint("slow_after", "") : t("Empty means never."))
          @endif
          @template.monitors.part.ignoredWarnings(form, kind.warnings())
          <div class="columns-whole">
            @template.part.field(form, "note", t("Note"), type = "lines", rows = 2,
                hint = t("Shown in its alerts, and never to the public."))
          </div>
        @elseif(section == FormSection.ORIGIN && scheduled)
          @template.part.picker(form, "locations", t("Check only from"), from = "probes",
              hint = t("Empty means all probes. The server's own probe is called local."))
        @endif
        @for(var setting : section.settings(kind))@template.monitors.part.setting(form, setting, empty)@endfor
      </div>
    </details>
  @endif
@endfor

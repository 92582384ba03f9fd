@import com.vitrinaengine.web.Form
@import java.util.List
@import java.util.Map
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.Editor.EditorView view
!{var form = view.form();}
@template.part.editor(view, t("Maintenance window"), fields = @`
  <div class="columns-whole">@template.part.field(form, "name", t("Name (optional)"))</div>
  @template.part.scope(form)
  <fieldset class="field columns-whole field-ticks">
    <legend>${t("When")}</legend>
    @for(var choice
        : List.of(Map.entry("now", t("Now")), Map.entry("once", t("Once, later")),
            Map.entry("recurring", t("Recurring"))))
      <label class="field-choice">
        <input type="radio" name="${Form.controlName("when")}" value="${choice.getKey()}"
            checked="${form.value("when").equals(choice.getKey())}">
        ${choice.getValue()}
      </label>
    @endfor
  </fieldset>
  <div class="when-once">
    @template.part.field(form, "starts_at", t("Start"), type = "datetime-local")
  </div>
  <div class="when-recurring">@template.part.picker(form, "days", t("Days"), from = "days")</div>
  <div class="when-recurring">
    @template.part.field(form, "at", t("Time of day"), type = "time")
  </div>
  <div class="when-once when-recurring">@template.part.zone(form)</div>
  @template.part.duration(form, "duration", t("Duration"), units = List.of("m", "h", "d"), required = true)
  <div class="columns-whole">
    @template.part.field(form, "note", t("Public note (optional)"), type = "lines", rows = 2,
        hint = t("Status pages show the times and this note, and not the name."))
  </div>
`)

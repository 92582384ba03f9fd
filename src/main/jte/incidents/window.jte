@import com.vitrinaengine.web.Form
@import java.util.List
@import java.util.Map
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.Editor.EditorView view
!{var form = view.form();}
@template.part.editor(view = view, title = t("Maintenance window"), fields = @`
  <div class="whole">@template.part.field(form = form, name = "name", label = t("Name (optional)"))</div>
  @template.part.scope(form)
  <fieldset class="field whole ticks">
    <legend>${t("When")}</legend>
    @for(var choice
        : List.of(Map.entry("now", t("Now")), Map.entry("once", t("Once, later")),
            Map.entry("recurring", t("Recurring"))))
      <label class="choice">
        <input type="radio" name="${Form.controlName("when")}" value="${choice.getKey()}"
            checked="${form.value("when").equals(choice.getKey())}">
        ${choice.getValue()}
      </label>
    @endfor
  </fieldset>
  <div class="when-once">
    @template.part.field(form = form, name = "starts_at", type = "datetime-local", label = t("Start"))
  </div>
  <div class="when-recurring">@template.part.picker(form = form, name = "days", label = t("Days"), from = "days")</div>
  <div class="when-recurring">
    @template.part.field(form = form, name = "at", type = "time", label = t("Time of day"))
  </div>
  <div class="when-once when-recurring">@template.part.zone(form)</div>
  @template.part.duration(form = form, name = "duration", label = t("Duration"), units = List.of("m", "h", "d"),
      required = true)
  <div class="whole">
    @template.part.field(form = form, name = "note", type = "lines", rows = 2, label = t("Public note (optional)"),
        hint = t("Status pages show the times and this note, and not the name."))
  </div>
`)

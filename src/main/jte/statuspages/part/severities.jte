@import com.vitrinaengine.core.Text
@import com.vitrinaengine.core.state.Severity
@import com.vitrinaengine.web.Formats
@import com.vitrinaengine.web.statuspages.PublicIncidentPages
@import static com.vitrinaengine.text.Words.t
@param PublicIncidentPages.PublicIncidentView view
@if(!view.services().isEmpty())
  <fieldset class="columns-whole severities">
    <legend>${t("Affected services")}</legend>
    <p class="text-muted">
      ${t("An outage that you declare counts as down, in uptime and reports, until you lower or resolve it.")}
    </p>
    <div>
      @for(var service : view.services().entrySet())
        !{String name = PublicIncidentPages.SEVERITY + service.getKey();}
        <label>
          <span>${service.getValue()}</span>
          <select name="${name}">
            <option value="">${t("Not affected")}</option>
            @for(var severity : Severity.values())
              @template.part.option(Text.code(severity), Formats.severity(severity), chosen = view.form().value(name))
            @endfor
          </select>
        </label>
      @endfor
    </div>
  </fieldset>
@endif

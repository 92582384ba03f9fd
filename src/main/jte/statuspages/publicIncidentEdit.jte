@import com.vitrinaengine.web.statuspages.PublicIncidentPages
@import static com.vitrinaengine.text.Words.t
@param PublicIncidentPages.PublicIncidentView view
!{var form = view.form();}
!{var incident = view.incident();}
!{String zone = t("Time zone: {0}.", view.zone().getId());}
!{String action = view.path() + (view.update() == null ? "/edit" : "/updates/" + view.update().id());}
@template.part.page(title = t("Correction"), request = view.request(), section = "/status-pages", content = @`
  <h1><a href="${view.path()}">${incident.title()}</a> · ${t("Correction")}</h1>
  <p class="muted">${t("The page marks it as edited, and the audit log keeps what it said before.")}</p>
  @template.part.formError(form)
  <form method="post" action="${action}" class="card columns">
    @template.part.csrf(view.request(), form)
    @if(view.update() == null)
      @template.part.field(form = form, name = "title", label = t("Title"), required = true)
      @template.statuspages.part.impact(form)
      @template.part.field(form = form, name = "started_at", type = "datetime-local", label = t("Start"), hint = zone,
          required = true)
      @if(incident.resolvedAt() != null)
        @template.part.field(form = form, name = "resolved_at", type = "datetime-local", label = t("End"),
            required = true)
      @endif
      @if(!view.others().isEmpty())
        <fieldset class="whole">
          <legend>${t("Also on these pages")}</legend>
          @for(var other : view.others())
            @template.part.tick(form, PublicIncidentPages.PAGE + other.id(), other.spec().title())
          @endfor
        </fieldset>
      @endif
    @else
      @template.statuspages.part.message(form)
      @template.statuspages.part.stage(form)
      @template.part.field(form = form, name = "at", type = "datetime-local", label = t("Time"), hint = zone,
          required = true)
      @template.statuspages.part.severities(view)
    @endif
    <div class="whole">@template.part.tick(form, "notify", t("Mail the correction to subscribers"))</div>
    <div class="actions whole">
      <button>${t("Save")}</button><a class="button quiet" href="${view.path()}">${t("Cancel")}</a>
    </div>
  </form>
  @if(view.update() != null && incident.updates().size() > 1)
    <div class="card">
      @template.part.confirm(request = view.request(), action = action + "/delete", verb = t("Delete"))
    </div>
  @endif
`)

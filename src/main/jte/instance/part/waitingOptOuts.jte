@import com.vitrinaengine.optout.OptOut
@import com.vitrinaengine.text.Units
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.instance.OptOutPages.OptOutsView view
!{var request = view.request();}
@if(!view.requests().items().isEmpty())
  <h2>${t("Waiting for your answer")}</h2>
  @for(OptOut it : view.requests().items())
    <section class="card card-titled">
      <h3>
        ${it.scope().toString()}
        <span class="tag">${it.scope().wholeHost() ? t("the whole host, with and without www") : t("one URL")}</span>
      </h3>
      @if(it.note() != null)<blockquote>${it.note()}</blockquote>@endif
      <p class="text-muted">
        @template.part.time(it.createdAt())@if(it.contact() != null) · ${t("{0} (not verified)", it.contact())}@endif
      </p>
      @template.instance.part.covered(view.covered().get(it.scope().key()))
      <p>${t("Unless you answer, the request is applied in {0}.", Units.between(request.now(), it.appliesAt()))}</p>
      <div class="actions">
        @template.part.button(request, "/opt-outs/" + it.id() + "/apply", t("Apply now"), style = null)
        @template.instance.part.endOptOut(request, it.id(), t("Decline"))
      </div>
    </section>
  @endfor
  @template.part.more(request, view.requests().next(), parameter = "requests")
@endif

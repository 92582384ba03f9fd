@import com.vitrinaengine.core.state.State
@import com.vitrinaengine.optout.OptOut
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.instance.OptOutPages.OptOutsView view
!{var request = view.request();}
@if(!view.decided().items().isEmpty())
  <h2>${t("Decided")}</h2>
  @for(OptOut it : view.decided().items())
    <section class="card card-titled">
      <h3>
        ${it.scope().toString()}
        <span class="tag">${it.scope().wholeHost() ? t("the whole host, with and without www") : t("one URL")}</span>
      </h3>
      @if(it.note() != null)<blockquote>${it.note()}</blockquote>@endif
      @if(it.ended() == null)
        <p>
          @template.part.state(State.BLOCKED, t("Stopped"))
          <span class="text-muted">@template.part.time(it.applied().at()) · ${it.applied().by()}</span>
        </p>
        @template.instance.part.covered(view.covered().get(it.scope().key()))
        @if(it.sparesAlerts())
          <p class="notice">${t("Your own alerts are still sent to this address, until you stop them too.")}</p>
        @endif
        <div class="actions">
          @if(it.sparesAlerts())
            @template.part.button(request, "/opt-outs/" + it.id() + "/apply", t("Stop them too"), style = null)
          @endif
          @template.instance.part.endOptOut(request, it.id(), t("Resume"))
        </div>
      @else
        <p>
          ${it.stage() == OptOut.Stage.DECLINED
              ? t("Declined: {0}", it.ended().reason())
              : t("Resumed: {0}", it.ended().reason())}
          <span class="text-muted">@template.part.time(it.ended().at()) · ${it.ended().by()}</span>
        </p>
      @endif
    </section>
  @endfor
  @template.part.more(request, view.decided().next())
@endif

@import com.vitrinaengine.core.state.State
@import com.vitrinaengine.web.Formats
@import com.vitrinaengine.web.monitors.MonitorPages
@import static com.vitrinaengine.text.Words.n
@import static com.vitrinaengine.text.Words.t
@param MonitorPages.MonitorView view
!{var monitor = view.monitorWithStatus().monitor();}
<h2>${t("Who is told")}</h2>
<ul class="card list">
  @if(view.alertedChannels().isEmpty())
    <li>
      <span class="text-error">${t("Nobody is told when this monitor goes down.")}</span>
      <a href="/channels">${t("Channels")}</a>
    </li>
  @else
    <li class="text-muted">
      @if(monitor.spec().kind().hasPingUrl())
        ${t("An outage is announced as soon as a run fails or misses its deadline.")}
      @else
        ${n(monitor.spec().confirmAfter(), "An outage is announced after {0} failed check.",
            "An outage is announced after {0} failed checks in a row.")}
      @endif
    </li>
    @for(var channel : view.alertedChannels())
      <li>
        <span>
          <a href="/channels#${channel.id()}">${channel.spec().name()}</a>
          @if(channel.failingSince() != null)@template.part.state(State.DOWN, t("Failing"))@endif
        </span>
        <span class="text-muted">${Formats.alertTiming(channel.spec().routing())}</span>
      </li>
    @endfor
  @endif
</ul>

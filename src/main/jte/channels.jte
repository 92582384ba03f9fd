@import com.vitrinaengine.alerting.Deliveries
@import com.vitrinaengine.core.state.State
@import static com.vitrinaengine.web.Words.said
@import static com.vitrinaengine.web.Words.t
@param com.vitrinaengine.web.ChannelPages.View view
!{var visit = view.visit();}
@template.part.page(title = t("Channels"), visit = visit, section = "/channels", content = @`
  <h1>${t("Channels")}</h1>
  <p class="muted">${t("Each change of state is one signed POST to each webhook.")}</p>
  @if(!view.channels().isEmpty())
    <ul class="card trouble">
      @for(var channel : view.channels())
        !{var webhook = channel.spec().webhook();}
        <li>
          <span><b>${channel.spec().name()}</b><small>${webhook.secret() == null ? webhook.url().authority() : t("{0}, with a secret", webhook.url().authority())}</small></span>
          @if(channel.fromConfig())<span class="muted">${t("Set in the config file")}</span>@elseif(visit.mayEdit())@template.part.confirm(visit = visit, action = "/channels/" + channel.id() + "/delete", verb = t("Delete"))@endif
        </li>
      @endfor
    </ul>
  @endif

  @if(visit.mayEdit())
    <h2>${t("Add a webhook")}</h2>
    @template.part.formError(view.form())
    <form method="post" action="/channels" class="card columns">
      @template.part.csrf(visit)
      @template.part.field(form = view.form(), name = "name", label = t("Name"), placeholder = "ops", required = true)
      @template.part.field(form = view.form(), name = "url", label = "URL", placeholder = "https://hooks.example/vitrina", required = true)
      <div class="whole">@template.part.field(form = view.form(), name = "secret", label = t("Secret (optional)"), hint = t("Bodies are signed with it as Standard Webhooks. Copy it now: it is not shown again."))</div>
      <div class="actions whole"><button>${t("Add webhook")}</button></div>
    </form>
  @endif

  <h2>${t("Deliveries")}</h2>
  @if(view.deliveries().items().isEmpty())
    <p class="muted">${t("Nothing has been sent yet. A monitor that goes down, comes back or nears its certificate's expiry will show here.")}</p>
  @else
    <div class="card flush">
      <table>
        <thead><tr><th>${t("State")}</th><th>${t("Event")}</th><th class="wide">${t("Time")}</th><th class="number wide">${t("Attempts")}</th><td></td></tr></thead>
        <tbody>
        @for(Deliveries.Delivery it : view.deliveries().items())
          <tr>
            <td>
              @if(it.progress() == Deliveries.Progress.DELIVERED)@template.part.state(state = State.UP, word = t("Delivered"))
              @elseif(it.progress() == Deliveries.Progress.FAILED)@template.part.state(state = State.DOWN, word = t("Failed"))
              @else @template.part.state(State.PENDING)
              @endif
            </td>
            <td class="prose">${it.type()} → ${it.channelName()}@if(it.error() != null)<small>${said(it.error())}</small>@endif</td>
            <td class="wide">@template.part.time(it.at())</td>
            <td class="number wide">${it.attempts()}</td>
            <td class="number">
              @if(it.progress() == Deliveries.Progress.FAILED && visit.mayEdit())
                <form method="post" action="/deliveries/${it.id()}/resend">@template.part.csrf(visit)<button class="quiet">${t("Send again")}</button></form>
              @endif
            </td>
          </tr>
        @endfor
        </tbody>
      </table>
    </div>
    @template.part.more(visit = visit, next = view.deliveries().next())
  @endif
`)

@import com.vitrinaengine.alerting.Deliveries
@import com.vitrinaengine.core.state.State
@param com.vitrinaengine.web.ChannelPages.View view
@template.part.page(title = "Channels", visit = view.visit(), section = "channels", content = @`
  <h1>Channels</h1>
  <p class="muted">Each change of state is one signed POST to each webhook.@if(view.channels().isEmpty()) Add the first one below.@endif</p>
  @if(!view.channels().isEmpty())
    <div class="card flush">
      <table>
        <tbody>
        @for(var channel : view.channels())
          <tr>
            <td class="grow"><b>${channel.spec().name()}</b><small>Webhook at ${channel.spec().webhook().url().authority()}${channel.spec().webhook().secret() == null ? "" : ", with a secret"}</small></td>
            <td class="number">
              @if(channel.fromConfig())
                <span class="muted">Set in the config file</span>
              @else
                <details>
                  <summary>Delete</summary>
                  <form method="post" action="/channels/${channel.id()}/delete">
                    @template.part.csrf(view.visit())
                    <button class="danger">Yes, delete it</button>
                  </form>
                </details>
              @endif
            </td>
          </tr>
        @endfor
        </tbody>
      </table>
    </div>
  @endif

  <h2>Add a webhook</h2>
  @template.part.formError(view.form())
  <form method="post" action="/channels" class="card columns">
    @template.part.csrf(view.visit())
    @template.part.field(form = view.form(), name = "name", label = "Name", placeholder = "ops", required = true)
    @template.part.field(form = view.form(), name = "url", label = "URL", placeholder = "https://hooks.example/vitrina", required = true)
    <div class="whole">
      @template.part.field(form = view.form(), name = "secret", label = "Secret (optional)", hint = "Bodies are signed with it as Standard Webhooks. Copy it now: it is not shown again.")
    </div>
    <div class="actions whole"><button>Add webhook</button></div>
  </form>

  <h2>Deliveries</h2>
  @if(view.deliveries().items().isEmpty())
    <p class="muted">Nothing has been sent yet. A monitor that goes down, comes back or nears its certificate's expiry will show here.</p>
  @else
    <div class="card flush">
      <table>
        <thead><tr><th>State</th><th>Event</th><th class="wide">Time</th><th class="number wide">Attempts</th><th><span class="unseen">Action</span></th></tr></thead>
        <tbody>
        @for(Deliveries.Delivery it : view.deliveries().items())
          <tr>
            <td>
              @if(it.progress() == Deliveries.Progress.DELIVERED)@template.part.state(state = State.UP, word = "Delivered")
              @elseif(it.progress() == Deliveries.Progress.FAILED)@template.part.state(state = State.DOWN, word = "Failed")
              @else @template.part.state(state = State.PENDING, word = "Waiting")
              @endif
            </td>
            <td class="prose">${it.type()} to ${it.channelName()}@if(it.error() != null)<small>${it.error()}</small>@endif</td>
            <td class="wide">@template.part.time(it.at())</td>
            <td class="number wide">${it.attempts()}</td>
            <td class="number">
              @if(it.progress() == Deliveries.Progress.FAILED)
                <form method="post" action="/deliveries/${it.id()}/resend">@template.part.csrf(view.visit())<button class="quiet">Send again</button></form>
              @endif
            </td>
          </tr>
        @endfor
        </tbody>
      </table>
    </div>
    @if(view.deliveries().next() != null)<p class="more"><a href="/channels?cursor=${view.deliveries().next()}">Older deliveries</a></p>@endif
  @endif
`)

@import com.vitrinaengine.core.net.AddressRange
@import com.vitrinaengine.core.state.State
@import com.vitrinaengine.store.Columns
@import com.vitrinaengine.web.Show
@param com.vitrinaengine.web.ProbePages.View view
!{var now = view.visit().now();}
@template.part.page(title = "Probes", visit = view.visit(), section = "probes", content = @`
  <h1>Probes</h1>
  <p class="muted">Probes in other places take turns with each site, and tell a site that is down from a route that is.@if(view.probes().isEmpty()) Add the first one below.@endif</p>
  @if(view.created() != null)
    <p class="notice good" role="status">Run this where ${view.created().probe().location().name()} is to stand. The token is not shown again.</p>
    <pre>VITRINA_TOKEN=${view.created().token()} ./vitrina probe --server ${view.server()}</pre>
  @endif
  @for(var probe : view.probes())
    !{String state = probe.state(now);}
    <section class="card request">
      <div class="heading">
        <h3>${probe.location().name()}</h3>
        @template.part.state(state = state.equals("working") ? State.UP : state.equals("new") ? State.PENDING : State.DOWN, word = switch (state) {
          case "working" -> "Working";
          case "new" -> "Not connected yet";
          case "clock_off" -> "Its clock is off";
          case "no_network" -> "No network";
          default -> "Silent for " + Show.between(probe.seenAt(), now);
        })
      </div>
      <p class="muted">
        Serves public addresses${probe.location().networks().isEmpty() ? "" : " and " + AddressRange.join(probe.location().networks())}${probe.location().lan() == null ? "" : " in " + probe.location().lan()}.
        @if(probe.address() != null)Calls from ${Columns.text(probe.address())}.@endif
      </p>
      @if(probe.reverseDns() != null)<p class="${probe.reverseDns().verdict().equals("verified") ? "muted" : "error"}">Reverse DNS ${probe.reverseDns().verdict()}: ${probe.reverseDns().why()}</p>@endif
      <details>
        <summary>Revoke</summary>
        <form method="post" action="/probes/${probe.id()}/revoke">@template.part.csrf(view.visit())<p><button class="danger">Yes, revoke its token</button></p></form>
      </details>
    </section>
  @endfor

  <h2>Add a probe</h2>
  @template.part.formError(view.form())
  <form method="post" action="/probes" class="card columns">
    @template.part.csrf(view.visit())
    <div class="whole">@template.part.field(form = view.form(), name = "name", label = "Name", placeholder = "paris", required = true)</div>
    @template.part.field(form = view.form(), name = "networks", label = "Private networks that it serves (optional)", placeholder = "10.0.0.0/8, 192.168.1.0/24")
    @template.part.field(form = view.form(), name = "lan", label = "Name of that network (optional)", hint = "Only if the same addresses exist elsewhere too. It then serves them for monitors pinned to it.")
    <div class="actions whole"><button>Add probe</button></div>
  </form>
`)

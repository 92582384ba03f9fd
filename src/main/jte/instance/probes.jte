@import com.vitrinaengine.core.net.AddressRange
@import com.vitrinaengine.core.state.State
@import com.vitrinaengine.store.Columns
@import com.vitrinaengine.text.Units
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.instance.ProbePages.ProbesView view
!{var request = view.request();}
@template.part.page(t("Probes"), request, content = @`
  <h1>${t("Probes")}</h1>
  <p class="text-muted">
    ${t("A probe checks your sites from another place. "
        + "With several, Vitrina can tell a site that is down from a broken route to it.")}
  </p>
  @if(view.created() != null)
    @template.part.secret(text = t("Run this command on the machine that will be the probe."),
        secret = "VITRINA_TOKEN=" + view.created().token() + " ./vitrina probe --server " + view.server())
  @endif
  <div id="list" hx-get="/probes" hx-trigger="every 3s" hx-select="#list" hx-swap="outerHTML">
    @for(var probe : view.probes())
      !{String condition = probe.state(request.now());}
      !{var location = probe.location();}
      <section class="card card-titled">
        <div class="heading">
          <h2>${location.name()}</h2>
          @template.part.state(
              condition.equals("working") ? State.UP : condition.equals("new") ? State.PENDING : State.DOWN,
              switch (condition) {
                  case "working" -> t("Working");
                  case "new" -> t("Not connected yet");
                  case "clock_off" -> t("Wrong clock");
                  case "no_network" -> t("No network");
                  default -> t("{0} for {1}", t("Silent"), Units.between(probe.seenAt(), request.now()));
              })
        </div>
        <p class="text-muted">
          ${location.networks().isEmpty()
              ? t("Serves public addresses.")
              : t("Serves public addresses and {0}.",
                  AddressRange.join(location.networks()) + (location.lan() == null ? "" : " (" + location.lan() + ")"))}
          @if(probe.address() != null)${t("Connects from {0}.", Columns.text(probe.address()))}@endif
        </p>
        @if(probe.reverseDns() != null)
          <p class="${probe.reverseDns().verdict().equals("verified") ? "text-muted" : "text-error"}">
            ${t(probe.reverseDns().why())}
          </p>
        @endif
        @template.part.confirm(request, "/probes/" + probe.id() + "/revoke", t("Revoke"))
      </section>
    @endfor

  </div>
  <h2>${t("Add a probe")}</h2>
  @template.part.formError(view.form())
  <form method="post" action="/probes" class="card columns">
    @template.part.csrf(request)
    <div class="columns-whole">
      @template.part.field(view.form(), "name", t("Name"), placeholder = "paris", required = true)
    </div>
    @template.part.field(view.form(), "networks", t("Private networks that it serves (optional)"),
        placeholder = "10.0.0.0/8, 192.168.1.0/24")
    @template.part.field(view.form(), "lan", t("Name of that network (optional)"),
        hint = t("Needed only if another network uses the same addresses. "
            + "The probe then checks them only for monitors that name it."))
    <div class="actions columns-whole"><button>${t("Add probe")}</button></div>
  </form>
`)

@import com.vitrinaengine.core.state.State
@import com.vitrinaengine.verify.Doctor
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.instance.VerifiablePage.VerifiableView view
@template.part.page(t("Becoming verifiable"), view.request(), content = @`
  <div class="heading">
    <h1>${view.isVerifiable() ? t("Sites can verify this instance") : t("Sites cannot verify this instance yet")}</h1>
    <a class="button button-quiet" href="/verifiable">${t("Check again")}</a>
  </div>
  <ul class="card list">
    @for(Doctor.Line line : view.findings())
      <li>
        <span><b>${t(line.subject())}</b> ${t(line.finding())}<small>${t(line.remedy())}</small></span>
        @if(line.mark() == Doctor.Mark.FAIL)
          @template.part.state(State.DOWN, t("Failed"))
        @elseif(line.mark() == Doctor.Mark.OK)
          @template.part.state(State.UP, "OK")
        @endif
      </li>
    @endfor
  </ul>
  @if(!view.isVerifiable())
    <h2>${t("Steps")}</h2>
    <ol class="card steps">
      <li>${t("Point a domain at this machine, and open its ports 80 and 443.")}</li>
      <li>
        ${t("With Docker, name it and start. Caddy gets the certificate:")}
        !{String files = "-f compose.yaml -f deploy/compose.https.yaml";}
        <pre>VITRINA_DOMAIN=monitor.example.com docker compose ${files} up --build --detach</pre>
        ${t("Or install Caddy, and start it and Vitrina like this:")}
        <pre>VITRINA_DOMAIN=monitor.example.com caddy run --config deploy/Caddyfile
vitrina serve --public-url https://monitor.example.com --trusted-proxy 127.0.0.1</pre>
      </li>
      <li>${t("Open this page at the new address, or run vitrina doctor.")}</li>
    </ol>
  @endif
`)

@import com.vitrinaengine.identity.Identity
@param com.vitrinaengine.web.bot.BotPage.View view
!{Identity identity = view.identity();}
!{var form = view.form();}
@template.part.page(title = view.text("title"), width = "reading", aside = @`
  <nav class="end" aria-label="${view.text("language")}">
    <a href="/bot?lang=en" lang="en" hreflang="en" aria-current="${view.language().equals("en") ? "page" : null}">English</a>
    <a href="/bot?lang=fr" lang="fr" hreflang="fr" aria-current="${view.language().equals("fr") ? "page" : null}">Français</a>
  </nav>
`, content = @`
  <h1>${view.text("title")}</h1>
  <p class="lead">${view.text("lead")}</p>
  <p class="actions"><a class="button" href="#stop">${view.text("jump.stop")}</a><a class="button quiet" href="#verify">${view.text("jump.verify")}</a></p>

  <h2>${view.text("check.title")}</h2>
  <ul>
    <li>${view.text("check.one")}</li>
    <li>${view.text("check.kept")}</li>
    <li>${view.text("check.not")}</li>
    <li>${view.text("check.robots")}</li>
  </ul>

  <h3>${view.text("other.title")}</h3>
  <p>${view.text("other.what")}</p>
  <p>${view.text("other.stop")}</p>

  <h2 id="verify">${view.text("verify.title")}</h2>
  <p>${view.text("verify.headers")}</p>
  <pre>User-Agent: ${identity.userAgent()}
Signature-Agent: ${identity.signatureAgent()}
Signature-Input: sig1=("@authority" ${identity.agentComponent()});created=…;keyid="…";alg="ed25519";expires=…;nonce="…";tag="web-bot-auth"
Signature: sig1=:…:</pre>
  <p>${view.text("verify.keys")} <a href="${Identity.DIRECTORY_PATH}">${identity.origin()}${Identity.DIRECTORY_PATH}</a></p>
  @if(!identity.publicUrl().secure())<p class="notice">${view.text("verify.insecure")}</p>@endif
  <p>${view.text("verify.how")}</p>
  <pre>vitrina verify request request.txt --at 2027-01-05T09:30:12Z</pre>
  <p>${view.text("verify.result")}</p>

  @if(view.rdnsSuffix() != null)
    <h3>${view.text("rdns.title")}</h3>
    <p>${view.text("rdns.how")}</p>
    <pre>$ dig +short -x 192.0.2.7
probe-1.${view.rdnsSuffix()}.
$ dig +short probe-1.${view.rdnsSuffix()} A
192.0.2.7</pre>
    <p>${view.text("rdns.limit")}</p>
  @endif

  <p><a href="/bot/gate?lang=${view.language()}">${view.text("gate.title")}</a></p>
  <h3>${view.text("list.title")}</h3>
  <p>${view.text("list.why")}</p>

  <h2 id="stop">${view.text("stop.title")}</h2>
  <h3>${view.text("robots.title")}</h3>
  <p>${view.text("robots.how")}</p>
  <pre>User-agent: VitrinaEngine
Disallow: /</pre>
  <p>${view.text("robots.star")}</p>

  <h3 id="request">${view.text("form.title")}</h3>
  <p>${view.text("form.how")}</p>
  @if(view.notice() != null)
    <p class="notice ${view.notice().equals("form.filed") ? "good" : "serious"}" role="status">${view.text(view.notice())}@if(view.filed() != null)<br>${view.text(view.filed().wholeHost() ? "form.filed.host" : "form.filed.url")} <b>${view.filed().toString()}</b>@endif</p>
  @endif
  <form method="post" action="/bot?lang=${view.language()}#request" class="card stack">
    @template.part.field(form = form, name = "url", label = view.text("form.url"), placeholder = "https://example.com/page", required = true)
    <fieldset class="field">
      <legend>${view.text("form.scope")}</legend>
      <label class="choice"><input type="radio" name="scope" value="url" checked="${!form.value("scope").equals("host")}"> ${view.text("form.scope.url")}</label>
      <label class="choice"><input type="radio" name="scope" value="host" checked="${form.value("scope").equals("host")}"> ${view.text("form.scope.host")}</label>
    </fieldset>
    @template.part.field(form = form, name = "note", label = view.text("form.note"))
    @template.part.field(form = form, name = "contact", label = view.text("form.contact"), type = "email", autocomplete = "email")
    <button>${view.text("form.send")}</button>
  </form>

  <h3>${view.text("ask.title")}</h3>
  <p>${view.text("ask.who")}@if(view.contact() != null) ${view.text("ask.contact")} <a href="mailto:${view.contact()}">${view.contact()}</a>.@endif</p>

  <h3>${view.text("block.title")}</h3>
  <p>${view.text("block.what")}</p>
`)

@import com.vitrinaengine.identity.Identity
@import com.vitrinaengine.text.Words
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.bot.BotPage.View view
!{Identity identity = view.identity();}
!{var form = view.form();}
@template.part.page(title = t("What is VitrinaEngine doing in my log?"), width = "reading", aside = @`
  <nav class="end" aria-label="${t("Language")}">
    @for(String language : Words.languages())
      <a href="/bot?lang=${language}" lang="${language}" hreflang="${language}" aria-current="${language.equals(Words.language()) ? "page" : null}">${Words.nameOf(language)}</a>
    @endfor
  </nav>
`, content = @`
  <h1>${t("What is VitrinaEngine doing in my log?")}</h1>
  <p class="lead">${t("It is an uptime monitor, run at {0}. Someone asked it to watch one of your pages and to tell them when that page stops answering. You can prove that a request came from here, and you can make it stop.", view.host())}</p>
  <p class="actions"><a class="button" href="#stop">${t("Stop the checks")}</a><a class="button quiet" href="#verify">${t("Verify a request")}</a></p>

  <h2>${t("What a check is")}</h2>
  <ul>
    <li>${t("One GET of exactly the URL that was registered, at most once a minute.")}</li>
    <li>${t("It notes the status, the timings, the certificate's dates and whether a chosen phrase is there. The page itself is never kept.")}</li>
    <li>${t("It is not a crawler. It follows no link or redirect, loads no image or script, retries nothing, and sends no cookie, password or form.")}</li>
    <li>${t("The only other request is for your robots.txt, about every 45 minutes, or every 15 while that fails.")}</li>
  </ul>

  <h3>${t("Checks that are not web requests")}</h3>
  <p>${t("Vitrina can also check a port, a mail or database server, DNS records, and ping. Those are no HTTP requests, so they cannot be signed. Each is one connection, question or echo a minute at most, with no credentials, and only the facts that it is about are kept. A mail server is given this host in EHLO, and an echo carries the User-Agent. It is no scan: a workspace can watch 16 ports of a public host, and no range. A registry is asked for a domain's expiry once a day, with a signed request, and an hour later if that fails. If the operator has named a watchdog service, that gets one signed GET a minute.")}</p>
  <p>${t("Asking below for the whole host, or for its IP address, stops these checks too. So does a robots.txt of the host that disallows / to VitrinaEngine, once a check of one of its pages has read it, and for a day after the last such reading.")}</p>

  <h2 id="verify">${t("Verify a request")}</h2>
  <p>${t("Anyone can copy a User-Agent, so every request is also signed, with Web Bot Auth (RFC 9421). The signature names your host and lasts three minutes; it is of no use against another site.")}</p>
  <pre>User-Agent: ${identity.userAgent()}
Signature-Agent: ${identity.signatureAgent()}
Signature-Input: sig1=("@authority" ${identity.agentComponent()});created=…;keyid="…";alg="ed25519";expires=…;nonce="…";tag="web-bot-auth"
Signature: sig1=:…:</pre>
  <p>${t("The public keys are at")} <a href="${Identity.DIRECTORY_PATH}">${identity.origin()}${Identity.DIRECTORY_PATH}</a></p>
  @if(!identity.publicUrl().secure())<p class="notice">${t("This instance has no HTTPS address yet, so verifiers will not fetch its keys by themselves.")}</p>@endif
  <p>${t("Any Web Bot Auth verifier will do. With Vitrina's own, save the request line and the headers to a file, and give the time at which the request arrived:")}</p>
  <pre>vitrina verify request request.txt --at 2027-01-05T09:30:12Z</pre>
  <p>${t("If it says \"verified\" and names keys from {0}, the request is ours. If it says \"invalid\", it was altered, forged or has expired.", view.host())}</p>

  @if(view.rdnsSuffix() != null)
    <h3>${t("Corroborate by reverse DNS")}</h3>
    <p>${t("Look up the name of the address in your log. It must end in .{0}, and that name must lead back to the same address (ask for AAAA if it is IPv6):", view.rdnsSuffix())}</p>
    <pre>$ dig +short -x 192.0.2.7
probe-1.${view.rdnsSuffix()}.
$ dig +short probe-1.${view.rdnsSuffix()} A
192.0.2.7</pre>
    <p>${t("This is corroboration, not proof: DNS answers can be forged, and other programs can share an address. Only the signature proves.")}</p>
  @endif

  <p><a href="/bot/gate?lang=${Words.language()}">${t("Admit Vitrina to a protected site")}</a></p>
  <h3>${t("Why there is no list of addresses")}</h3>
  <p>${t("Addresses change and pass to other people. A list that you allowed today would one day let in a stranger and shut us out. A signature does not age like that.")}</p>

  <h2 id="stop">${t("Stop the checks")}</h2>
  <h3>${t("With robots.txt, within an hour")}</h3>
  <p>${t("Name VitrinaEngine, and disallow everything or only some paths. Remove the rule and checks resume.")}</p>
  <pre>User-agent: VitrinaEngine
Disallow: /</pre>
  <p>${t("Rules for * do not apply. Staging sites and admin panels disallow every robot, and they are just what their owners want watched.")}</p>

  <h3 id="request">${t("By asking here")}</h3>
  <p>${t("You need no account and no proof that the site is yours. The operator is told at once and can apply your request or decline it; if they do neither, it applies by itself after {0}. Checks then stop in any case; only the operator's own alerts to that address wait for their decision.", view.delayInWords())}</p>
  @if(view.throttled() || view.filed() != null)
    <p class="notice ${view.throttled() ? "serious" : "good"}" role="status">${view.throttled() ? t("Too many requests have come in just now, and yours was not filed. Try again in an hour, or use robots.txt.") : t("Your request is filed. This answer is the same for every URL: we never say which ones are monitored.")}@if(view.filed() != null)<br>${view.filed().wholeHost() ? t("You asked us to leave alone every URL of this host, with and without www:") : t("You asked us to leave alone this one URL, and not the rest of its host:")} <b>${view.filed().toString()}</b>@endif</p>
  @endif
  <form method="post" action="/bot?lang=${Words.language()}#request" class="card stack">
    @template.part.field(form = form, name = "url", label = t("URL"), placeholder = "https://example.com/page", required = true)
    <fieldset class="field">
      <legend>${t("What to leave alone")}</legend>
      <label class="choice"><input type="radio" name="scope" value="url" checked="${!form.value("scope").equals("host")}"> ${t("This URL, whatever its scheme or query (a name with no path means the whole host)")}</label>
      <label class="choice"><input type="radio" name="scope" value="host" checked="${form.value("scope").equals("host")}"> ${t("Every URL of this host, with and without www")}</label>
    </fieldset>
    @template.part.field(form = form, name = "note", label = t("Message (optional)"))
    @template.part.field(form = form, name = "contact", label = t("Your e-mail, if you would like an answer (optional)"), type = "email", autocomplete = "email")
    <button>${t("Ask to stop")}</button>
  </form>

  <h3>${t("By asking whoever set it up")}</h3>
  <p>${t("A monitor is usually set up by a colleague, your agency or your host, and they can remove it at once.")}@if(view.contact() != null) ${t("You can also write to the operator:")} <a href="mailto:${view.contact()}">${view.contact()}</a>.@endif</p>

  <h3>${t("What happens then")}</h3>
  <p>${t("Nothing works around a refusal. After a robots.txt rule or an opt-out, the monitor shows your site as unreachable and its owner is told once. If your firewall blocks the checks instead, they go on at the same pace and report the site as down. Either way, nobody will hear from this monitor when the site has a real outage.")}</p>
`)

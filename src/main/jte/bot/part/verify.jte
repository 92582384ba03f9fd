@import com.vitrinaengine.identity.Identity
@import com.vitrinaengine.text.Words
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.bot.BotPage.BotView view
!{Identity identity = view.identity();}
<h2 id="verify">${t("Verify a request")}</h2>
<p>
  ${t("Anyone can copy a User-Agent, so every request is also signed, with Web Bot Auth (RFC 9421). "
      + "The signature names your host and lasts three minutes; it is of no use against another site.")}
</p>
!{String parameters = "created=…;keyid=\"…\";alg=\"ed25519\";expires=…;nonce=\"…\";tag=\"web-bot-auth\"";}
<pre>User-Agent: ${identity.userAgent()}
Signature-Agent: ${identity.signatureAgent()}
Signature-Input: sig1=("@authority" ${identity.agentComponent()});${parameters}
Signature: sig1=:…:</pre>
<p>
  ${t("The public keys are at")}
  <a href="${Identity.DIRECTORY_PATH}">${identity.origin()}${Identity.DIRECTORY_PATH}</a>
</p>
@if(!identity.publicUrl().secure())
  <p class="notice">${t(
      "This instance has no HTTPS address yet, so verifiers will not fetch its keys by themselves.")}</p>
@endif
<p>
  ${t("Any Web Bot Auth verifier will do. With Vitrina's own, save the request line and the headers to a file, and "
      + "give the time at which the request arrived:")}
</p>
<pre>vitrina verify request request.txt --at 2027-01-05T09:30:12Z</pre>
<p>
  ${t("If it says \"verified\" and names keys from {0}, the request is ours. "
          + "If it says \"invalid\", it was altered, forged or has expired.",
      view.host())}
</p>

@if(view.rdnsSuffix() != null)
  <h3>${t("Corroborate by reverse DNS")}</h3>
  <p>
    ${t("Look up the name of the address in your log. "
            + "It must end in .{0}, and that name must lead back to the same address (ask for AAAA if it is IPv6):",
        view.rdnsSuffix())}
  </p>
  <pre>$ dig +short -x 192.0.2.7
probe-1.${view.rdnsSuffix()}.
$ dig +short probe-1.${view.rdnsSuffix()} A
192.0.2.7</pre>
  <p>
    ${t("This is corroboration, not proof: DNS answers can be forged, and other programs can share an address. "
        + "Only the signature proves.")}
  </p>
@endif

<p><a href="/bot/gate?lang=${Words.language()}">${t("Admit Vitrina to a protected site")}</a></p>
<h3>${t("Why there is no list of addresses")}</h3>
<p>
  ${t("Addresses change and pass to other people. A list that you allowed today would one day let in a stranger and "
      + "shut us out. A signature does not age like that.")}
</p>

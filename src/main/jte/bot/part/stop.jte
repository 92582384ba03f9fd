@import com.vitrinaengine.text.Words
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.bot.BotPage.BotView view
!{var form = view.form();}
<h2 id="stop">${t("Stop the checks")}</h2>
<h3>${t("With robots.txt, within an hour")}</h3>
<p>${t("Name VitrinaEngine, and disallow everything or only some paths. Remove the rule and checks resume.")}</p>
<pre>User-agent: VitrinaEngine
Disallow: /</pre>
<p>
  ${t("Rules for * do not apply. "
      + "Staging sites and admin panels disallow every robot, and they are just what their owners want watched.")}
</p>

<h3 id="request">${t("By asking here")}</h3>
<p>
  ${t("You need no account and no proof that the site is yours. The operator is told at once and can apply your "
          + "request or decline it; if they do neither, it applies by itself after {0}. "
          + "Checks then stop in any case; only the operator's own alerts to that address wait for their decision.",
      view.delayInWords())}
</p>
@if(view.throttled() || view.filed() != null)
  !{var filed = view.filed();}
  !{String answer = view.throttled()
      ? t("Too many requests have come in just now, and yours was not filed. "
          + "Try again in an hour, or use robots.txt.")
      : t("Your request is filed. This answer is the same for every URL: we never say which ones are monitored.");}
  !{String scope = filed == null ? ""
      : filed.wholeHost() ? t("You asked us to leave alone every URL of this host, with and without www:")
      : t("You asked us to leave alone this one URL, and not the rest of its host:");}
  <p class="notice ${view.throttled() ? "notice-serious" : "notice-good"}"
      role="status">${answer}@if(filed != null)<br>${scope} <b>${filed.toString()}</b>@endif</p>
@endif
<form method="post" action="/bot?lang=${Words.language()}#request" class="card stack">
  @template.part.field(form, "url", t("URL"), placeholder = "https://example.com/page", required = true)
  <fieldset class="field">
    <legend>${t("What to leave alone")}</legend>
    <label class="field-choice"><input type="radio" name="scope" value="url"
        checked="${!form.value("scope").equals("host")}">
      ${t("This URL, whatever its scheme or query (a name with no path means the whole host)")}</label>
    <label class="field-choice"><input type="radio" name="scope" value="host"
        checked="${form.value("scope").equals("host")}"> ${t("Every URL of this host, with and without www")}</label>
  </fieldset>
  @template.part.field(form, "note", t("Message (optional)"))
  @template.part.field(form, "contact", t("Your e-mail, if you would like an answer (optional)"), type = "email",
      autocomplete = "email")
  <button>${t("Ask to stop")}</button>
</form>

<h3>${t("By asking whoever set it up")}</h3>
<p>
  ${t("A monitor is usually set up by a colleague, your agency or your host, and they can remove it at once.")}
  @if(view.contact() != null)
    ${t("You can also write to the operator:")} <a href="mailto:${view.contact()}">${view.contact()}</a>.
  @endif
</p>

<h3>${t("What happens then")}</h3>
<p>
  ${t("Nothing works around a refusal. After a robots.txt rule or an opt-out, the monitor shows your site as "
      + "unreachable and its owner is told once. If your firewall blocks the checks instead, they go on at the same "
      + "pace and report the site as down. "
      + "Either way, nobody will hear from this monitor when the site has a real outage.")}
</p>

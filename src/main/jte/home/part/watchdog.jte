@import static com.vitrinaengine.text.Words.t
<b>${t("Set up a watchdog.")}</b>
${t("If this machine dies, Vitrina cannot tell you.")}
${t("Make a heartbeat at Healthchecks, Uptime Kuma or another Vitrina, and start the server with its address:")}
<code>--watchdog-url URL</code>

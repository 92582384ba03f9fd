@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.monitors.Redirects.Redirect it
<small>${it.monitor().spec().url().toString()}</small>
<small class="redirects-target">→ ${it.target().map(Object::toString).orElse(it.location())}</small>
@if(it.target().isEmpty())
  <small class="text-error">
    ${t("The redirect's target cannot be monitored. Change this monitor's settings instead.")}
  </small>
@elseif(it.isOutage())
  <small class="text-error">
    ${t("This counts as an outage. Make sure that the target is the right page, and not an error or a suspension.")}
  </small>
@endif

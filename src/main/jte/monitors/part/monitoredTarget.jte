@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.monitors.Redirects.Redirect redirect
@param com.google.common.collect.ListMultimap<String, com.vitrinaengine.monitors.MonitorRef> monitorsByUrl
!{var others = monitorsByUrl.get(redirect.target().map(Object::toString).orElse(""));}
@if(!others.isEmpty())
  <small>${t("The target is monitored already:")}
    <a href="/monitors/${others.get(0).id()}">${others.get(0).name()}</a></small>
@endif

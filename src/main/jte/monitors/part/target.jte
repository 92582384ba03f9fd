@import com.vitrinaengine.core.net.WebUrl
@import com.vitrinaengine.web.Formats
@param com.vitrinaengine.monitors.spec.MonitorSpec spec
@if(spec.url() instanceof WebUrl url && !url.equals(WebUrl.UNREADABLE))
  <a href="${url.toString()}" target="_blank" rel="noopener noreferrer">${url.toString()}</a>
@else
  ${Formats.target(spec)}
@endif

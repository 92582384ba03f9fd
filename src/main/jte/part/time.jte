@param java.time.Instant at
<time datetime="${at.toString()}">${com.vitrinaengine.web.Show.utc(at)}</time>
@import com.vitrinaengine.web.Formats
@param java.time.Instant at
@param String format = null
<time datetime="${at.toString()}" data-format="${format}">${Formats.utc(at)}</time>
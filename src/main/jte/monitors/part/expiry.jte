@import com.vitrinaengine.text.Units
@import java.time.Duration
@param java.time.Instant notAfter
@param java.time.Instant now
!{boolean near = notAfter != null && Duration.between(now, notAfter).toDays() < 7;}
<span class="${near ? "state" : null}"
    data-state="${!near ? null : notAfter.isBefore(now) ? "down" : "blocked"}">${Units.expiry(notAfter, now)}</span>

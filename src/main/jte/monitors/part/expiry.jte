@import com.vitrinaengine.text.Units
@import java.time.Duration
@param java.time.Instant notAfter
@param java.time.Instant now
!{boolean near = notAfter != null && Duration.between(now, notAfter).toDays() < 7;}
<span class="${!near ? null : notAfter.isBefore(now) ? "state down" : "state blocked"}">${Units.expiry(notAfter,
    now)}</span>

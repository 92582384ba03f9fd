@import com.vitrinaengine.core.state.State
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.monitors.status.Status status
@param com.vitrinaengine.web.PageRequest request
!{var expiry = status.currentExpiry();}
!{var end = expiry == null ? null : expiry.endIn(request.preferences().zone());}
@if(status.hasOutlivedItsExpiry())
  @template.part.state(State.BLOCKED, t("Unconfirmed"))
@else
  @template.monitors.part.expiry(end, request.now())
@endif

@param com.vitrinaengine.monitors.status.Status status
@param com.vitrinaengine.web.PageRequest request
!{var expiry = status.currentExpiry();}
!{var end = expiry == null ? null : expiry.endIn(request.preferences().zone());}
@template.monitors.part.expiry(end, request.now())

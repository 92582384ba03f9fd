@param com.vitrinaengine.web.Visit visit
<input type="hidden" name="csrf" value="${visit.csrf()}">

@param com.vitrinaengine.web.PageRequest request
@param com.vitrinaengine.web.Form form = null
<input type="hidden" name="csrf" value="${request.csrf()}">
<input type="hidden" name="workspace" value="${request.currentWorkspace().id()}">
<input type="hidden" name="submission" value="${request.submission()}">
@if(form != null)<input type="hidden" name="shown" value="${form.shown()}">@endif

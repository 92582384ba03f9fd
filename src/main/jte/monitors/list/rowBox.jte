@import com.vitrinaengine.monitors.Selection
@import com.vitrinaengine.store.Json
@import com.vitrinaengine.web.monitors.SelectionForm
@param com.vitrinaengine.monitors.Monitor monitor
<input type="checkbox" form="selection" name="${SelectionForm.PICK}${monitor.id()}" value="true"
    data-groups="${Json.write(Selection.groupsOf(monitor.spec().tags()))}" aria-label="${monitor.spec().name()}">

@import com.vitrinaengine.web.monitors.SelectionForm
@param String group
@param long size
@param java.util.Map<String, Long> fingerprints
@param String label = null
<input type="checkbox" form="selection" name="${group}" value="true" data-size="${size}" aria-label="${label}">
<input type="hidden" form="selection" name="${SelectionForm.MEMBERS}${group}" autocomplete="off"
    value="${fingerprints.getOrDefault(group, 0L)}">
